"""A long-lived process for each framework, so that a crash or a hang costs one program."""

import contextlib
import gc
import linecache
import multiprocessing.connection
import os
import signal
import subprocess
import sys
import traceback
import types
import warnings
from dataclasses import dataclass
from pathlib import Path

from tests.conformance import binding, target
from tests.conformance.data import ROOT
from tests.conformance.frameworks import FRAMEWORKS
from tests.conformance.observe import Run
from tests.support import downloads, vision

_START_SECONDS = 300


@dataclass
class Raised:
    message: str


def _load(source, package):
    """`package` is the directory of the package that the program belongs to, if any."""
    module = types.ModuleType(f"{Path(package).name}.program" if package else "program")
    if package:
        sys.path[:] = dict.fromkeys([*sys.path, str(Path(package).parent)])
        module.__package__ = Path(package).name
    sys.modules[module.__name__] = module  # where pickle looks for the program's classes
    namespace = vars(module)
    # TorchScript reads the source of what it compiles.
    linecache.cache["<program>"] = (len(source), None, source.splitlines(True), "<program>")
    exec(compile(source, "<program>", "exec", dont_inherit=True), namespace)
    return namespace


def _answer(framework, action, *arguments):
    if action == "resolve":
        binding.resolve(*arguments)
        return None
    source, package, inputs, *options = arguments
    namespace = _load(source, package)
    if action == "bind":
        return binding.bind_calls(source, namespace)
    return Run(framework).observe(namespace, inputs, *options)


def serve(name, descriptor):
    connection = multiprocessing.connection.Connection(int(descriptor))
    with open(f"{name}.log", "ab") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    warnings.simplefilter("ignore")
    downloads.allow_only_loopback()
    if name != "torch":
        sys.modules["torch"] = sys.modules["torchvision"] = None  # importing either now raises
    else:
        vision.make_importable()
    framework = FRAMEWORKS[name]()
    warnings.simplefilter("ignore")
    gc.freeze()  # or each collection walks the whole framework
    connection.send(None)
    # A fork takes the crash, which spares the next program a new import of the framework.
    while child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        connection.send(Raised(f"the process ended with status {status}"))
    with contextlib.suppress(EOFError):
        _answer_all(framework, connection)
    os.killpg(0, signal.SIGKILL)


def _answer_all(framework, connection):
    while True:
        request = connection.recv()
        try:
            connection.send(_answer(framework, *request))
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f" (line {f.lineno})" for f in frames if f.filename == "<program>"]
            text = " ".join(str(error).split())[:500]
            connection.send(Raised(f"{type(error).__name__}{''.join(lines[-1:])}: {text}"))


class Worker:
    def __init__(self, framework, directory, patience=60):
        self._framework = framework
        self._directory = directory
        self._patience = patience
        self._process = None

    def _start(self):
        self._connection, theirs = multiprocessing.Pipe()
        python = sys.executable if self._framework == "torch" else target.PYTHON
        program = f"import sys, {__name__} as worker; worker.serve(*sys.argv[1:])"
        self._process = subprocess.Popen(
            [python, "-c", program, self._framework, str(theirs.fileno())],
            cwd=self._directory,
            env={**os.environ, "PYTHONPATH": str(ROOT), "OMP_NUM_THREADS": "1"},
            stdin=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )
        theirs.close()
        if isinstance(self._receive(_START_SECONDS), Raised):
            log = Path(self._directory, f"{self._framework}.log").read_text("utf-8", "replace")
            raise RuntimeError(f"{self._framework} does not start:\n{log[-2000:]}")

    def _receive(self, seconds):
        try:
            if self._connection.poll(seconds):
                return self._connection.recv()
            message = f"no answer in {seconds} seconds"
        except (EOFError, ConnectionError):
            message = f"the process ended with status {self._process.wait()}"
        self.close()
        return Raised(message)

    def ask(self, *request):
        """The answer, or a Raised."""
        if self._process is None:
            self._start()
        self._connection.send(request)
        return self._receive(self._patience)

    def close(self):
        if self._process is not None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            self._connection.close()
            self._process = None
