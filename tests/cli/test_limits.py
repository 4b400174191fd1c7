"""Input past the stated limits is refused at once, and long chains within them are no trouble."""

import os

import pytest

from tests.support.programs import capped
from tests.support.samples import PLAIN, PLAIN_PORTED

MANY = 100_000
LINKS = 1000
CAP = capped(400 + 16 * os.cpu_count(), 20)  # each thread has a stack of 16 MB


@pytest.mark.parametrize("name", ["huge.py", "huge.ipynb"])
def test_a_file_past_the_limit(plain_project, name):
    plain_project.write({name: "", "a.py": PLAIN})
    os.truncate(plain_project.root / name, 8 << 30)
    done = plain_project.run("fix", preexec_fn=CAP)
    assert (done.returncode, done.err) == (2, f"torchport: {name}: file too large\n")
    assert plain_project.read("a.py") == PLAIN_PORTED


@pytest.mark.parametrize(
    "expression",
    [
        "x" + " + x" * MANY,
        "x" + ".a" * MANY,
        "not " * MANY + "x",
        "[" * MANY + "]" * MANY,
        'f"{' * MANY + "x" + '}"' * MANY,
    ],
    ids=["operators", "attributes", "negations", "brackets", "f-strings"],
)
def test_nesting_past_the_limit(plain_project, expression):
    text = f"{PLAIN}z = {expression}\n"
    plain_project.write({"a.py": text})
    done = plain_project.run("fix", preexec_fn=CAP)
    assert "a.py:4:" in done.out and "nested too deeply" in done.out
    assert plain_project.read("a.py") == text


@pytest.mark.parametrize("name", ["n.ipynb", "torchport.json"])
def test_json_nested_past_the_limit(plain_project, name):
    plain_project.write({name: '{"cells": ' + "[" * MANY})
    done = plain_project.run("check", preexec_fn=CAP)
    assert done.returncode == 2
    assert done.err.startswith(f"torchport: {name}: ") and "JSON" in done.err


def test_a_port_that_would_pass_the_limit_is_not_written(project):
    text = "import torch\ny = torch.ones(2)" + ".split(1)[0]" * 250 + "\n"
    project.write({"a.py": text})
    done = project.run("fix")
    assert done.returncode == 2
    assert "its port would not parse" in done.err and "nested too deeply" in done.err
    assert project.read("a.py") == text


@pytest.mark.parametrize(
    ("first", "link"),
    [
        ("a0 = torch.ones(2)", "a{next} = a{this}"),
        ("a0 = torch", "a{next} = a{this}"),
        ("def a0(): return torch.ones(2)", "def a{next}(): return a{this}()"),
        ("class a0(torch.nn.Module): pass", "class a{next}(a{this}): pass"),
    ],
    ids=["values", "aliases", "functions", "classes"],
)
def test_a_long_chain_of_names(project, first, link):
    chain = "\n".join(link.format(this=number, next=number + 1) for number in range(LINKS))
    project.write({"a.py": f"{PLAIN}{first}\n{chain}\na{LINKS}().split(2)\na{LINKS}.split(2)\n"})
    assert project.run("fix").err == ""
    assert "y = paddle.abs(x)" in project.read("a.py")
