"""The scripts that both editors verify."""

import fcntl

from tests.editors.common import wait_for

_SCRIPT = """\
import sys
import {0}

x = {0}.tensor([0.0, 1, 2, 3]) * float(sys.argv[1].split()[1])
if len(x):
    middle = x.median()
"""
# Paddle's median lies between the two middle items. The port's line is one further down.
PAIR = {"原 a.py": _SCRIPT.format("torch"), "port/原 a.py": "\n" + _SCRIPT.format("paddle")}
ARGUMENT = "scale 2"
BOTH_VALUES = ("float32[] 2", "float32[] 3")

# Both runs, and a child of each, hold a shared lock on the file that is named. The count is
# shown by the end of the first sleep, and then stays, so nothing is redrawn under a click.
ENDLESS = """\
import fcntl, subprocess, sys, time
import torch

lock = open(sys.argv[1])
fcntl.flock(lock, fcntl.LOCK_SH)
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], stdin=lock)
x = torch.ones(2)
time.sleep(0.5)
time.sleep(600)
"""


def is_held(path):
    with open(path) as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def wait_until_free(path):
    wait_for(lambda: not is_held(path), "both runs and their children to end")
