"""Starting one process for each rank."""

import contextlib
import multiprocessing
import multiprocessing.connection
import signal
import sys
import traceback
from collections.abc import Callable
from typing import Any


class ProcessRaisedException(Exception):
    """A started process ended with an exception, whose traceback is the message."""

    def __init__(self, msg: str, error_index: int, error_pid: int) -> None:
        super().__init__(msg, error_index, error_pid)
        self.msg, self.error_index, self.error_pid = msg, error_index, error_pid

    def __str__(self) -> str:
        return self.msg


class ProcessExitedException(Exception):
    """A started process ended with a signal or a status other than 0."""

    def __init__(
        self,
        msg: str,
        error_index: int,
        error_pid: int,
        exit_code: int,
        signal_name: str | None = None,
    ) -> None:
        super().__init__(msg, error_index, error_pid, exit_code, signal_name)
        self.msg, self.error_index, self.error_pid = msg, error_index, error_pid
        self.exit_code, self.signal_name = exit_code, signal_name

    def __str__(self) -> str:
        return self.msg


def _run_rank(fn: Callable[..., Any], index: int, args: Any, errors: Any) -> None:
    """Call `fn`, and send the end of any traceback to the parent."""
    try:
        with contextlib.suppress(KeyboardInterrupt):
            fn(index, *args)
    except Exception:
        errors.send_bytes(traceback.format_exc().encode()[-8000:])  # what fits an unread pipe
        sys.exit(1)


class ProcessContext:
    """The processes that `spawn` started."""

    def __init__(self, processes: list[Any], errors: list[Any]) -> None:
        self.processes = processes
        self._errors = errors
        self._running = {process.sentinel: index for index, process in enumerate(processes)}

    def pids(self) -> list[int]:
        return [process.pid for process in self.processes]

    def join(self, timeout: float | None = None, grace_period: float | None = None) -> bool:
        if not self._running:
            return True
        for sentinel in multiprocessing.connection.wait(list(self._running), timeout):
            index = self._running.pop(sentinel)
            self.processes[index].join()
            if self.processes[index].exitcode:
                for process in self.processes:
                    process.join(grace_period or 0)
                    process.terminate()
                    process.join(30)
                    process.kill()
                raise self._failure(index)
        return not self._running

    def _failure(self, index: int) -> Exception:
        pid, code = self.processes[index].pid, self.processes[index].exitcode
        with contextlib.suppress(EOFError):
            if self._errors[index].poll():
                trace = self._errors[index].recv_bytes().decode(errors="replace")
                return ProcessRaisedException(f"process {index} raised:\n{trace}", index, pid)
        name = signal.Signals(-code).name if code < 0 else None
        message = f"process {index} ended with {name or f'exit code {code}'}"
        return ProcessExitedException(message, index, pid, code, name)


def spawn(
    fn: Callable[..., Any],
    args: Any = (),
    nprocs: int = 1,
    join: bool = True,
    daemon: bool = False,
    start_method: str = "spawn",
) -> ProcessContext | None:
    """Pass the rank first, and leave the choice of devices and ports to `fn`."""
    context: Any = multiprocessing.get_context(start_method)
    processes, errors = [], []
    for index in range(nprocs):
        reader, writer = context.Pipe(duplex=False)
        process = context.Process(target=_run_rank, args=(fn, index, args, writer), daemon=daemon)
        process.start()
        writer.close()
        processes.append(process)
        errors.append(reader)
    started = ProcessContext(processes, errors)
    while join and not started.join():
        pass
    return None if join else started
