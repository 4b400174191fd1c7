"""Helpers that are written into a user's file, run on the real framework."""

import subprocess
import sys

import pytest

from tests.support.programs import TIMEOUT

# Every name that the helpers would like to have, or to use, is the user's own here.
CROWDED = """\
import torch
from torch import nn

Any = math = paddle = isinstance_ = tuple = "mine"

def _parameter():
    return "mine"

class Linear(nn.Linear):
    pass

def rows(x):
    return x.split(2)

class Text:
    def split(self, n):
        return n

layer = Linear(3, 2)
print(Any, math, paddle, tuple, _parameter(), Linear.__mro__[1].__name__, list(layer.weight.shape))
print(isinstance(layer, nn.Linear), len(rows(torch.ones(6))), rows(Text()))
print(list(nn.Conv2d(1, 2, 3)(torch.ones(1, 1, 4, 4)).shape))
"""
PRINTED = "mine mine mine mine mine Linear [2, 3]\nTrue 3 2\n[1, 2, 2, 2]\n"


def run(text, without):
    code = f"import sys; sys.modules[{without!r}] = None; exec(sys.stdin.read(), {{}})"
    done = subprocess.run(
        [sys.executable, "-c", code], input=text, capture_output=True, text=True, timeout=TIMEOUT
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_original_prints_what_is_expected():
    assert run(CROWDED, without="paddle") == PRINTED


@pytest.mark.parametrize("seed", [None, 1, 2])
def test_helpers_capture_nothing_and_are_written_once(probe, seed):
    probe.options = []
    ported = probe.port(CROWDED) if seed is None else probe.shuffle(CROWDED, seed)
    markers = [line for line in ported.splitlines() if line.startswith("# torchport helper:")]
    assert len(markers) == len(set(markers))
    assert run(ported, without="torch") == PRINTED
