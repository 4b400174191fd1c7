"""Runs one side's script from start to verdict."""

import json
import math
import os
import random
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from . import report
from .draws import Draws
from .follower import Follower
from .instrument import Instrumenter, Site
from .job import Job, Verdict, write_result
from .sandbox import Sandbox
from .stream import Stream
from .targets import TARGETS

_PIPE = 3
_GRACE_SECONDS = 20  # for the port to catch up with an original that has stopped
_EVENTS_PAST_A_FAILURE = 20
_MOST_LISTED = 8
_PROGRESS_SECONDS = 0.2


class Run:
    def __init__(self, job: Job, side: str) -> None:
        self.job, self.side = job, side
        self.sandbox = Sandbox(job, side)
        self.instrumenter = Instrumenter(job, side)
        self.draws = Draws(self._running_statement)

    def _running_statement(self) -> object:
        site = self.instrumenter.running_site()
        return site and (os.path.basename(site.key[0]), site.key[1])

    def execute(self, after: Callable[[Site, tuple[Any, ...]], None]) -> Verdict | None:
        """Returns how the script failed, if it did."""
        job, owner = self.job, (os.getpid(), threading.get_ident())
        is_inside = False

        def guarded(site: Site, values: tuple[Any, ...]) -> None:
            """Recording may run the script's own code, such as its `named_parameters`."""
            nonlocal is_inside
            if not is_inside and (os.getpid(), threading.get_ident()) == owner:
                is_inside = True
                after(site, values)
                is_inside = False

        self.instrumenter.install(guarded)
        self.sandbox.enter()
        _seed_python()
        script = str(
            job.mirrored(self.side, job.script if self.side == "torch" else job.port_of(job.script))
        )
        sys.argv, sys.path[0] = [script, *job.arguments], os.path.dirname(script)
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        main.__file__ = script
        try:
            exec(self.instrumenter.compile(script), vars(main))
        except BaseException as error:
            if isinstance(error, SystemExit) and not error.code:
                return None
            frames = [
                (frame.filename, frame.lineno or 0)
                for frame in traceback.extract_tb(error.__traceback__)
            ]
            place = self.instrumenter.place_of(frames[::-1])
            failure = report.failure(
                job, "torch-failed" if self.side == "torch" else "target-failed", error, place
            )
            if job.against and self.side == "port":
                failure.port = self.instrumenter.own_place_of(frames[::-1])
            return failure
        return None


def _seed_python() -> None:
    """Data that the script makes with Python's or NumPy's generators must be the same twice."""
    random.seed(0)
    np.random.seed(0)
    unseeded = np.random.default_rng
    vars(np.random)["default_rng"] = lambda seed=None: unseeded(
        np.random.randint(2**31) if seed is None else seed
    )


def _start_timer(seconds: float, action: Callable[[], None]) -> None:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()


def lead(job: Job) -> None:
    import torch

    from .leader import Leader

    torch.manual_seed(0)  # so that a verdict can be had again, while its cause is mended
    run = Run(job, "torch")
    leader = Leader(job, run.instrumenter, run.draws, open(_PIPE, "wb"))
    writer = torch._C.PyTorchFileWriter

    def guarded_writer(path: Any, *options: Any) -> Any:
        run.sandbox.before_write(path)  # torch.save opens its file out of Python's sight
        return writer(path, *options)

    torch._C.PyTorchFileWriter = guarded_writer
    _start_timer(job.seconds, lambda: leader.finish(None, "time"))
    leader.finish(run.execute(leader.after))


class _Following:
    def __init__(self, job: Job) -> None:
        self._job, self._run = job, Run(job, "port")
        target = TARGETS[job.target]()
        self._stream = Stream(open(_PIPE, "rb"))
        self._follower = Follower(job, target, self._run.draws, self._stream)
        target.share_draws(self._run.draws, lambda tensor: not tensor.stop_gradient)
        self._run.instrumenter.stand_ins.update(target.stand_ins)
        self._began = self._progress_due = time.monotonic()

    def _conclude(self, verdict: Verdict) -> NoReturn:
        if verdict.place and verdict.verdict == "differs":
            verdict.port = self._run.instrumenter.partners.get(verdict.place)
        if verdict.port:
            place = report.where(self._job, verdict.port)
            verdict.message += self._job.say(f" (In the port: {place})", f"（迁移结果中：{place}）")
        verdict.details |= {"compared": self._follower.count, "unpaired": self._unpaired()}
        write_result(self._job, "port", verdict)
        os._exit(0)

    def _after(self, site: Site, values: tuple[Any, ...]) -> None:
        try:
            if not self._follower.after(site, values):
                self._conclude(self._ending())
        except Verdict as verdict:
            self._conclude(verdict)
        if time.monotonic() >= self._progress_due:
            self._write_progress()

    def _write_progress(self) -> None:
        """The share is that of the nearer limit, since nothing tells how long the script is."""
        job, count, now = self._job, self._follower.count, time.monotonic()
        share = min(max(count / max(job.most_values, 1), (now - self._began) / job.seconds), 1)
        progress = {"compared": count, "percent": int(100 * share)}
        Path(job.scratch, "progress.json").write_text(json.dumps(progress))
        self._progress_due = now + _PROGRESS_SECONDS

    def _unpaired(self) -> list[str]:
        job, say = self._job, self._job.say
        end = self._stream.end
        found = [os.path.relpath(path, job.folder) for path in (end.unpaired if end else ())]
        for path, statement in self._run.instrumenter.unpaired if job.against else ():
            if statement:
                found.append(
                    f"{os.path.relpath(path, job.folder)}:{statement.line}"
                    f" `{', '.join(statement.values)}`"
                )
        found += [
            f"{report.where(job, place)} `{name}`"
            for place, name in self._follower.unpaired_weights
        ]
        more, fewer = (
            say("runs more often in the port", "在迁移后执行次数更多"),
            say("runs less often in the port", "在迁移后执行次数更少"),
        )
        found += [
            f"{report.where(job, place)} {more}" for place in self._follower.extra_passes.values()
        ]
        own = say("gradients, since it draws in its own way", "的梯度，因其随机数无法共用")
        found += [
            f"{report.where(job, place)} {own}" for place in self._follower.own_draws.values()
        ]
        places = self._run.instrumenter.places
        found += [
            f"{report.where(job, places[key])} {fewer}"
            for key in self._stream.passed_over
            if key in places
        ]
        return list(dict.fromkeys(found))

    def _ending(self, limit: str | None = None) -> Verdict:
        job, end, count = self._job, self._stream.end, self._follower.count
        if end and end.failure:
            return end.failure
        if not end and not limit:
            return Verdict(
                "torch-failed",
                job.say("The original's process ended abruptly.", "原程序的进程意外退出。"),
            )
        if not count:
            return Verdict(
                None,
                job.say(
                    "The two runs had no value to compare, so nothing is shown.",
                    "两次运行没有可比较的值，因此无法得出结论。",
                ),
            )
        message = job.say(f"{count} values agree.", f"{count} 个值均一致。")
        judge = self._follower.judge
        if judge.has_drifted:
            message += job.say(
                f" Rounding built up slowly, with no jump, to {judge.largest_rounding:.2g} of a"
                " tensor's largest item.",
                f"舍入误差逐渐累积到最大元素的 {judge.largest_rounding:.2g} 倍，但没有突变。",
            )
        if judge.tipped[0]:
            message += job.say(
                " A gradient was off by {:.0%}, where units that lie at a kink allow {:.0%}.",
                "有梯度相差 {:.0%}，而舍入误差范围内处于不可导点附近的单元可造成 {:.0%}。",
            ).format(*judge.tipped)
        limit = limit or (end.limit if end else None)
        if limit:
            flag = "--time-limit" if limit == "time" else "--value-limit"
            message += job.say(f" It stopped early, at {flag}.", f"已因 {flag} 提前停止。")
        if unpaired := self._unpaired():
            listed = "; ".join(unpaired[:_MOST_LISTED]) + "; …" * (len(unpaired) > _MOST_LISTED)
            message += job.say(f" Not compared: {listed}.", f"未比较：{listed}。")
        return Verdict("aligned", message, details={"stopped_early": bool(limit)})

    def follow(self) -> None:
        if not self._job.against:
            # Or what was left unported would run on torch, and agree with itself.
            sys.modules.update(dict.fromkeys(["torch", "torchvision"]))  # type: ignore[arg-type]
        _start_timer(
            self._job.seconds + _GRACE_SECONDS, lambda: self._conclude(self._ending("time"))
        )
        failure = self._run.execute(self._after)
        # An original that fails at the same place is at fault.
        passed_over = list(self._stream.passed_over)
        self._stream.skip(_EVENTS_PAST_A_FAILURE if failure else math.inf)
        end = self._stream.end
        if failure and not (end and end.failure):
            self._stream.passed_over = passed_over
            self._conclude(failure)
        self._conclude(self._ending())


def follow(job: Job) -> None:
    _Following(job).follow()
