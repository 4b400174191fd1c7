"""Measures speed and memory beside peers, on Linux: `python -m tests.bench.bench [ROW...]`."""

import os
import sys

from tests.bench import batch, editor, scaling

ROWS = {
    "start": editor.start,
    "keystroke": editor.keystroke,
    "memory": editor.memory,
    "scan": editor.scan,
    "check": batch.check,
    "fix": batch.fix,
    "scaling": scaling.scaling,
    "edits": editor.edits,
}


def main(names):
    if unknown := [name for name in names if name not in ROWS]:
        sys.exit(f"There is no row {unknown[0]}. The rows are: {' '.join(ROWS)}")
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}")
    missed = 0
    for name in names or ROWS:
        print(f"\n{name}: {ROWS[name].__doc__}")
        for figure in ROWS[name]():
            print(figure, flush=True)
            missed += figure.is_missed
    print(f"\nGoals missed: {missed}.")


if __name__ == "__main__":
    main(sys.argv[1:])
