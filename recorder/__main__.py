"""python -m recorder JOB SIDE, where SIDE is `torch` or `port`."""

import gc
import importlib
import json
import os
import signal
import sys
import threading
from pathlib import Path

from .job import Job, missing, write_result


def _end_with_parent() -> None:
    """The program holds our standard input open, so this also works when it is killed outright."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(lifeline, 1)
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def main() -> None:
    job, side = Job(**json.loads(Path(sys.argv[1]).read_text("utf-8"))), sys.argv[2]
    Path(job.scratch, f"{side}.started").touch()
    _end_with_parent()
    os.set_inheritable(3, False)
    os.environ["TORCHDYNAMO_DISABLE"] = "1"
    for module in ("torch" if side == "torch" else job.target, "numpy"):
        try:
            importlib.import_module(module)
        except Exception as error:
            write_result(job, side, missing(job, module, sys.executable, error))
            return
    gc.freeze()  # or every collection walks the framework's million objects
    from . import running

    (running.lead if side == "torch" else running.follow)(job)


main()
