"""Runs the fuzz targets side by side. Each keeps its corpus and findings in the build folder."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.fuzz.seeds import FILES, TARGETS
from tests.support.programs import ROOT, Project, environment

BUILD = ROOT / "build-fuzz"
WORD = re.compile(rb"[\w.$/]{3,30}")


def run(name, seconds):
    home = Project(BUILD / f"tests/fuzz/fuzz-{name}", BUILD / "runs" / name)
    seeds = list(TARGETS[name]())
    words = sorted({word for seed in seeds for word in WORD.findall(seed)})
    home.write({f"corpus/seed-{number}": seed for number, seed in enumerate(seeds)})
    home.write({f"root/{path}": text for path, text in FILES.items()})
    home.write({"words": b"".join(b'"%s"\n' % word for word in words)})
    flags = [f"-max_total_time={seconds}", "-max_len=10000", "-timeout=25", "-dict=words"]
    with open(home.root / "log", "w") as log:
        env = environment(TORCHPORT_FUZZ_ROOT=str((home.root / "root").resolve()))
        command = [home.binary, *flags, "corpus"]
        failed = subprocess.run(command, cwd=home.root, env=env, stderr=log).returncode
    last_line = (home.root / "log").read_text(errors="replace").splitlines()[-1]
    print(f"{name}: FAILED, see {log.name}" if failed else f"{name}: {last_line}", flush=True)
    return failed


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=900, help="for each target")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(unknown)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return any(
            list(pool.map(lambda name: run(name, options.seconds), options.targets or TARGETS))
        )


sys.exit(main())
