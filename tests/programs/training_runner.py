"""training_runner.py FRAMEWORK SCRIPT...: run scripts from the same weights and random draws.

Each runs in its own folder, and what it prints goes to a file beside it, with the suffix `.log`.
`SCRIPT:CODE` evaluates the code in the script's namespace instead of running it as the main module.
"""

import contextlib
import importlib
import math
import os
import runpy
import sys
import traceback
import warnings
import zlib
from pathlib import Path

import numpy as np

from tests.models.draws import Draws, replace_in_paddle, replace_in_torch
from tests.programs.mindspore_draws import replace_in_mindspore

REPLACE = {
    "torch": replace_in_torch,
    "paddle": replace_in_paddle,
    "mindspore": replace_in_mindspore,
}


def _give_weights(framework, params):
    """They depend on the order of the parameters, as an optimizer's state dict does."""
    for number, param in enumerate(params):
        shape = tuple(param.shape)
        values = np.random.default_rng(zlib.crc32(f"{number} {shape}".encode())).uniform(
            -1, 1, shape
        )
        values *= math.prod(shape[1:]) ** -0.5 if shape[1:] else 0.5
        weights = framework.tensor(values.astype("float32"))
        if framework.__name__ == "mindspore":
            param.set_data(weights)
        else:
            param.detach()[...] = weights


def _tracer(framework, draws):
    """Weights are set when an optimizer takes them: after the script's own initialisation, and
    before it loads a checkpoint."""

    def on_return(frame, event, argument):
        if event == "exception":  # a "return" follows it
            frame.f_trace = None
            return None
        if event == "return":
            _give_weights(framework, frame.f_locals["param_group"]["params"])
            draws.start("training")
        return on_return

    return lambda frame, *_: on_return if frame.f_code.co_name == "add_param_group" else None


def main(name, *jobs):
    if name != "torch":
        sys.modules["torch"] = None  # importing it now raises
    warnings.simplefilter("ignore")
    framework, draws = importlib.import_module(name), Draws()
    if name == "mindspore":  # its threads spin, which is slow on a busy machine
        framework.runtime.launch_blocking()
        framework.device_context.cpu.op_tuning.threads_num(1)
        framework.runtime.dispatch_threads_num(1)
    REPLACE[name](draws)
    for job in jobs:
        script, _, code = job.partition(":")
        os.chdir(Path(script).parent)
        sys.argv = [script]
        draws.start("building", building=True)
        with Path(script).with_suffix(".log").open("w") as log, contextlib.redirect_stdout(log):
            sys.settrace(_tracer(framework, draws))
            try:
                exec(code, runpy.run_path(script, run_name="script" if code else "__main__"))
            except Exception:
                traceback.print_exc(file=log)
            sys.settrace(None)


if __name__ == "__main__":
    main(*sys.argv[1:])
