"""What the rows share: their inputs, a timed run, and a line of the table."""

import subprocess
import tempfile
import time
from dataclasses import dataclass

from tests.models.sources import installed

VERSIONS = {"timm": "1.0.32", "transformers": "5.23.0"}


def package(name):
    return installed(f"{name}=={VERSIONS[name]}") / name


@dataclass
class Figure:
    label: str
    value: float
    peer: float
    goal: float | None  # the highest ratio that meets it

    @property
    def is_missed(self):
        return self.goal is not None and self.value / self.peer > self.goal

    def __str__(self):
        goal = "" if self.goal is None else f"goal {self.goal:g}" + " MISSED" * self.is_missed
        ratio = self.value / self.peer
        return f"  {self.label:52}{self.value:10.2f}{self.peer:10.2f}{ratio:9.3f}  {goal}"


def milliseconds_since(began):
    return (time.perf_counter() - began) * 1000


def timed(command, status, cwd=None):
    """The milliseconds of a whole process, which must end with one of these statuses."""
    with tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        done = subprocess.run(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=errors)
        elapsed = milliseconds_since(began)
        errors.seek(0)
        assert done.returncode in status, errors.read().decode()[-2000:]
    return elapsed


def peak_megabytes(command, status):
    """Through GNU time, since a child of this process would start from this process's peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        timed(["time", "--quiet", "--format=%M", "--output", report.name, *command], status)
        return int(report.read()) / 1024
