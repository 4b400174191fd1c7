"""How time and memory grow with the input."""

import statistics
import tempfile
from pathlib import Path

from tests.bench.measures import Figure, peak_megabytes, timed
from tests.bench.shapes import SHAPES
from tests.support.programs import Project, find_binary

COMMANDS = [["check", "--format=json"], ["fix", "--diff"]]
RUNS = 3


def write(folder, files):
    project = Project(find_binary(), folder)
    project.write(files)
    codes = {finding["code"] for finding in project.findings()}
    assert codes and "syntax-error" not in codes, "it was not analysed, so the times mean nothing"
    return folder


def scaling():
    """ten times the input, and the input."""
    for shape, size in SHAPES.items():
        with tempfile.TemporaryDirectory() as scratch:
            folders = [write(Path(scratch, str(n), "code"), shape(n)) for n in (10 * size, size)]
            for command in COMMANDS:
                pair = [[find_binary(), *command, folder] for folder in folders]
                runs = [[timed(each, [0, 1]) for each in pair] for _ in range(RUNS)]
                label = f"{shape.__name__} from {size}, {command[0]}"
                yield Figure(f"{label}, ms", *map(statistics.median, zip(*runs, strict=True)), 12)
                yield Figure(f"{label}, MB", *(peak_megabytes(each, [0, 1]) for each in pair), 12)
