"""What the program asks for, and what it is told."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Job:
    script: str
    against: str | None
    arguments: list[str]
    project: str
    folder: str  # the current one
    scratch: str
    target: str
    title: str  # the target's
    language: str
    tolerance: float | None
    most_values: int
    seconds: float

    def say(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english

    def mirrored(self, side: str, path: str) -> Path:
        """Where a side has its own copy of one of the user's paths."""
        return Path(self.scratch, side, *Path(path).parts[1:])

    def port_of(self, original: str) -> str:
        """The user's path that stands for an original file on the port's side."""
        if not self.against:
            return original
        if original == self.script:
            return self.against
        relative = os.path.relpath(original, os.path.dirname(self.script))
        return os.path.normpath(os.path.join(os.path.dirname(self.against), relative))

    def original_of(self, port: str) -> str:
        if not self.against:
            return port
        if port == self.against:
            return self.script
        relative = os.path.relpath(port, os.path.dirname(self.against))
        return os.path.normpath(os.path.join(os.path.dirname(self.script), relative))


@dataclass(frozen=True)
class Place:
    path: str
    line: int
    end_line: int


@dataclass
class Verdict(BaseException):
    """Raised through the script, whose `except Exception` must not catch it."""

    verdict: str | None  # None when the runs could not be compared
    message: str
    place: Place | None = None  # in the original
    built: Place | None = None  # where the layer or optimizer at fault was made
    port: Place | None = None  # the same statement, in a port that was finished by hand
    details: dict[str, Any] = field(default_factory=dict)


def write_result(job: Job, side: str, verdict: Verdict) -> None:
    result = {"verdict": verdict.verdict, "message": verdict.message, **verdict.details}
    for prefix, place in (("", verdict.place), ("built_", verdict.built), ("port_", verdict.port)):
        if place:
            result |= {prefix + key: value for key, value in vars(place).items()}
    Path(job.scratch, f"{side}.json").write_text(json.dumps(result), "utf-8")


def missing(job: Job, module: str, python: str, error: Exception) -> Verdict:
    wanted = {"torch": "torch numpy", "paddle": "paddlepaddle", "mindspore": "mindspore 'numpy<2'"}
    command = f"{python} -m pip install {wanted.get(module, module)}"
    is_absent = isinstance(error, ModuleNotFoundError) and error.name == module
    what = module if is_absent else f"{module} ({' '.join(str(error).split())[:300]})"
    return Verdict(
        None,
        job.say(
            f"{python} cannot import {what}. Run `{command}`, or name another with --python.",
            f"{python} 无法导入 {what}。请运行 `{command}`，或用 --python 指定其他解释器。",
        ),
    )
