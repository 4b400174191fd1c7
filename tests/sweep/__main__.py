"""Runs `check` and `fix` over large bodies of real code, and lists what went wrong."""

import argparse
import ast
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.bench.measures import package
from tests.support.programs import environment, find_binary
from tests.support.samples import HELPERS
from tests.support.shapes import compare_shapes

BODIES = {
    "timm": lambda: package("timm"),
    "transformers": lambda: package("transformers"),
    "stdlib": lambda: Path(sysconfig.get_path("stdlib")),
}


def parses(data):
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(data)
    except (SyntaxError, ValueError):
        return False
    return True


def read(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.py")}


def binary():
    return find_binary("TORCHPORT_SANITIZED_BUILD", "build-sanitized")


def run(folder, old, *arguments):
    """Returns stdout, and as faults all on stderr but the refusal of a file that Python refuses."""
    done = subprocess.run(
        [binary(), *arguments], cwd=folder, env=environment(), capture_output=True
    )
    faults = [] if done.returncode in (0, 1, 2) else [f"{arguments[0]}: status {done.returncode}"]
    for line in done.stderr.decode(errors="replace").splitlines():
        named = re.match(r"torchport: (.+?\.py): ", line)
        if not named or parses(old[Path(named[1])]):
            faults.append(line)
    return done.stdout, faults


def sweep(name, target):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / name
        skipped = shutil.ignore_patterns("__pycache__", "site-packages")
        shutil.copytree(BODIES[name](), folder, ignore=skipped, ignore_dangling_symlinks=True)
        old = read(folder)
        output, faults = run(folder, old, "check", "--target", target, "--format", "json")
        if faults:
            return f"{name}: check failed", faults
        findings = json.loads(output)
        (_, different, _), report = compare_shapes(binary(), [folder / path for path in old])
        if different:
            return f"{name}: shapes give other trees", report.splitlines()
        _, faults = run(folder, old, "fix", "--target", target)
        new = read(folder)
    reported = {Path(each["path"]) for each in findings}
    changed = [path for path in new if new[path] != old.get(path)]
    faults += [f"{path} is gone" for path in old.keys() - new.keys()]
    faults += [f"{path} no longer parses" for path in changed if not parses(new[path])]
    faults += [
        f"{path} has nothing to do with torch, and was changed"
        for path in changed
        if name == "stdlib" or not (path in reported or path.name == HELPERS)
    ]
    lines = sum(data.count(b"\n") for data in old.values())
    sizes = f"{len(old)} files, {lines} lines, {len(findings)} findings"
    return f"{name}: {sizes}, {len(changed)} files written, {len(faults)} faults", faults


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.sweep", description=__doc__)
    parser.add_argument("bodies", nargs="*", metavar="BODY", help=", ".join(BODIES))
    parser.add_argument("--target", default="paddle")
    options = parser.parse_args()
    if unknown := set(options.bodies) - set(BODIES):
        parser.error(f"no such body of code: {', '.join(unknown)}")
    names = options.bodies or list(BODIES)
    failed = False
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        for summary, faults in pool.map(sweep, names, [options.target] * len(names)):
            print(summary, *faults, sep="\n  ", flush=True)
            failed |= bool(faults)
    return failed


if __name__ == "__main__":
    sys.exit(main())
