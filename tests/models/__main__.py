"""Port real packages whole, and compare their models on torch and on a target."""

import argparse
import os
import shutil
import sys
from collections import Counter
from fnmatch import fnmatchcase

from tests.models import audit
from tests.models.harness import Trial
from tests.models.package import packages
from tests.models.verdict import MATCHES
from tests.support.programs import find_binary


def _chosen(title, package, patterns):
    return [
        name
        for name in package.models
        if any(fnmatchcase(text, p) for p in patterns for text in (title, name, f"{title}/{name}"))
    ]


def _doubts(trial, files):
    found = [f for f in trial.findings if f["fix"] != "safe" and f["path"] in files]
    first = ", ".join(f"{f['path']}:{f['line']} {f['api']}" for f in found[:3])
    return (
        f"{len(found)} review or none in its files: {first}" if found else "NO FINDING warns of it"
    )


def _report_models(title, trial, names, options):
    results = trial.run(names)
    for name, (verdict, files) in results.items():
        print(f"{title}/{name}: {verdict.status}: {verdict.detail}")
        if options.verbose and verdict.traceback:
            print(verdict.traceback)
        if verdict.status in ("differs", "raises") and not options.quick:
            print(f"    {_doubts(trial, files)}")
    counts = Counter(verdict.status for verdict, _ in results.values())
    print(f"{title}: of {len(names)}, " + ", ".join(f"{n} {s}" for s, n in counts.most_common()))
    return all(status in MATCHES for status in counts)


def _report_text(title, trial):
    safe, total = sum(finding["fix"] == "safe" for finding in trial.findings), len(trial.findings)
    print(f"{title}: {safe} of {total} findings are safe ({safe / (total or 1):.1%})")
    faults = audit.faults(trial)
    for line in faults or ["every file parses, keeps its comments and is ported in one run"]:
        print(f"{title}: {line}")
    if not any(line.endswith("does not parse") for line in faults):
        print(*(f"{title}: {line}" for line in audit.economy(trial)), sep="\n")
    return not faults


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.models", description=__doc__)
    parser.add_argument("patterns", nargs="*", help="globs for PACKAGE, MODEL or PACKAGE/MODEL")
    parser.add_argument("-q", "--quick", action="store_true", help="only run the models")
    parser.add_argument("-v", "--verbose", action="store_true", help="show tracebacks")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(), help="models at a time")
    parser.add_argument("--target", choices=["paddle", "mindspore"], default="paddle")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    passed = []
    for title, package in packages().items():
        if names := _chosen(title, package, options.patterns or ["*"]):
            folder = find_binary().parent / "models" / options.target / title
            shutil.rmtree(folder, ignore_errors=True)
            trial = Trial(package, folder, options.jobs, options.target)
            passed.append(_report_models(title, trial, names, options))
            passed.append(options.quick or _report_text(title, trial))
    if not passed:
        parser.error(f"no package or model matches {' '.join(options.patterns)}")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
