"""Runs tests/probe/shapes.c."""

import re
import subprocess

from tests.support.programs import environment


def compare_shapes(binary, paths):
    """How many statements are the same, different and not shaped, and all that was printed."""
    command = [binary.with_name("torchport-shapes"), *paths]
    done = subprocess.run(command, env=environment(), capture_output=True)
    assert done.returncode in (0, 1) and not done.stderr, done.stderr
    report = done.stdout.decode(errors="replace")
    return tuple(map(int, re.findall(r"\d+", report.splitlines()[-1]))), report
