"""runner.py JOB: measure models on one framework, each in a fork that a crash or a hang ends."""

import importlib
import os
import pickle
import resource
import signal
import sys
import traceback
import warnings
from pathlib import Path

from tests.models.draws import Draws, replace_in_paddle, replace_in_torch
from tests.models.measure import Measurement
from tests.models.on_mindspore import MindSporeMeasurement, replace_in_mindspore, use_one_thread
from tests.models.sources import PROGRAM
from tests.models.verdict import judge
from tests.support import vision

_CPU_SECONDS = 120
_IDLE_SECONDS = 1200
_REPLACE = {
    "torch": replace_in_torch,
    "paddle": replace_in_paddle,
    "mindspore": replace_in_mindspore,
}


def _raised(error, folder):
    places = [
        f"{Path(frame.filename).relative_to(folder)}:{frame.lineno}"
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(folder)
    ]
    own = [place for place in places if "torchport_helpers" not in place]
    place = " > ".join(dict.fromkeys(own[-1:] + places[-1:]))
    text = " ".join(str(error).split())[:300]
    return {
        "raised": f"{place}: {type(error).__name__}: {text}",
        "traceback": "".join(traceback.format_exception(error)),
    }


def _save(path, value):
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_bytes(pickle.dumps(value))
    partial.replace(path)


def _on_torch(measure):
    """Some models run in float32 alone."""
    taken = {"float32": measure("float32", None)}
    if "raised" not in taken["float32"]:
        taken["float64"] = measure("float64", None)
    return taken


def _on_target(measure, original):
    taken = {"float32": measure("float32", original["float32"])}
    if judge(original, taken).status == "differs" and "raised" not in original["float64"]:
        taken["float64"] = measure("float64", original["float64"])
    return taken


def _answer(framework, draws, program, folder, model):
    files = set()

    def note_file(frame, event, argument):
        files.add(frame.f_code.co_filename)

    def measure(dtype, original):
        kind = MindSporeMeasurement if framework.__name__ == "mindspore" else Measurement
        measurement = kind(framework, draws, program, model["number"], model["inputs"], dtype)
        try:
            return measurement.take(original)
        except Exception as error:
            return _raised(error, folder)

    if framework.__name__ != "torch":
        return _on_target(measure, pickle.loads(model["original"].read_bytes()))
    sys.settrace(note_file)
    taken = _on_torch(measure)
    sys.settrace(None)
    used = (Path(file) for file in files)
    return taken | {"files": {str(p.relative_to(folder)) for p in used if p.is_relative_to(folder)}}


def _wait_for_one(running):
    child, ending = os.wait()
    model, status = running.pop(child, None), os.waitstatus_to_exitcode(ending)
    if model and status:
        _save(model["output"], {"float32": {"raised": f"the process ended with status {status}"}})


def main(job):
    folder, draws = job["folder"], Draws()
    warnings.simplefilter("ignore")
    sys.path[:0] = map(str, [folder, *job["plain"]])
    if job["framework"] != "torch":
        sys.modules["torch"] = sys.modules["torchvision"] = None  # importing either now raises
    else:
        vision.make_importable()
    framework = importlib.import_module(job["framework"])
    if job["framework"] == "mindspore":
        use_one_thread(framework)
    warnings.simplefilter("ignore")
    try:
        program = importlib.import_module(Path(PROGRAM).stem)
    except Exception as error:
        for model in job["models"]:
            _save(model["output"], {"float32": _raised(error, folder)})
        return
    running = {}
    for model in job["models"]:
        if len(running) == job["processes"]:
            _wait_for_one(running)
        if child := os.fork():
            running[child] = model
            continue
        resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))
        signal.alarm(_IDLE_SECONDS)
        _REPLACE[job["framework"]](draws)
        _save(model["output"], _answer(framework, draws, program, folder, model))
        os._exit(0)
    while running:
        _wait_for_one(running)


if __name__ == "__main__":
    main(pickle.loads(Path(sys.argv[1]).read_bytes()))
