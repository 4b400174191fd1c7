"""The number of cores changes nothing but the time."""

import os

import pytest

from tests.support.samples import CONV, LINEAR, MODEL


def on_one_core():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


@pytest.mark.parametrize("command", [["check", "--format=json"], ["fix", "--diff"]])
def test_one_core_gives_what_all_give(project, command):
    # More files than are read ahead, each of which looks into another.
    for number in range(150):
        text = [MODEL, LINEAR, CONV][number % 3] + f"from .m{number + 1} import layer as other\n"
        project.write({f"net/m{number}.py": text + f"other(x).split({number})\n"})
    project.write({"net/__init__.py": ""})
    together, alone = project.run(*command), project.run(*command, preexec_fn=on_one_core)
    assert "net/m149.py" in together.out
    assert (together.out, together.err) == (alone.out, alone.err)
