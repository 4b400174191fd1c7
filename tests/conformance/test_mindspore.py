"""MindSpore's own cases, in a run of their own, since a run has one target.

`make conformance TARGET=mindspore` adds torch's samples and Paddle's cases.
"""

import os
import subprocess
import sys

from tests.conformance.data import ROOT

CHOSEN = "ms. or engine_loads or name_of_the_target or helper_is_reached or most_used_names"


def test_the_cases_and_the_rules_hold():
    files = [f"tests/conformance/test_{name}.py" for name in ("cases", "enforcement")]
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", *files, "-k", CHOSEN]
    env = {**os.environ, "TORCHPORT_TARGET": "mindspore"}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:]
