"""Words the verdicts."""

import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from .comparing import Gap
from .events import Value
from .job import Job, Place, Verdict

_SUBJECTS = {
    "value": ("`{}` differs", "`{}` 不一致"),
    "kind": ("`{}` differs", "`{}` 不一致"),
    "initial": ("The initial value of `{}` differs", "`{}` 的初始值不一致"),
    "distribution": ("`{}` is drawn from another distribution", "`{}` 的随机分布不一致"),
    "gradient": ("The gradient of `{}` differs", "`{}` 的梯度不一致"),
    "update": ("`{}` differs after the update", "更新后的 `{}` 不一致"),
}
_NAMES = {"return": ("the result", "返回值"), "print": ("what is printed", "打印的值")}


def where(job: Job, place: Place) -> str:
    return f"{os.path.relpath(place.path, job.folder)}:{place.line}"


def _outline(value: Value, with_spread: bool) -> str:
    text = f"{value.dtype}{list(value.shape)}" if value.shape is not None else ""
    if value.items.size == 1:
        return f"{text} {value.items[0].item():.7g}".strip()
    if with_spread and value.items.size:
        return f"{text}, mean {value.items.real.mean():.3g}, std {value.items.std():.3g}"
    return text


@dataclass
class Difference:
    kind: str
    name: str
    expected: Value
    actual: Value | None
    gap: Gap
    origin: Place | None = None
    found: str = ""  # the type of what is no tensor

    def verdict(self, job: Job, place: Place, number: int, built: Place | None) -> Verdict:
        subject = job.say(*_SUBJECTS[self.kind]).format(self.name)
        for name, words in _NAMES.items():
            if self.name.partition("[")[0] == name:
                subject = subject.replace(
                    f"`{self.name}`", job.say(*words) + self.name[len(name) :]
                )
        spread = self.kind == "distribution"
        ours = _outline(self.expected, spread)
        theirs = _outline(self.actual, spread) if self.actual else self.found
        message = job.say(
            f"{subject[0].upper()}{subject[1:]} in pass {number} through this line."
            f" torch: {ours}. {job.title}: {theirs}.",
            f"第 {number} 次执行此行时，{subject}。PyTorch：{ours}。{job.title}：{theirs}。",
        )
        error = self.gap.error
        if error is not None and not spread:
            share = self.gap.share
            message += job.say(f" The largest error is {error:.3g}", f"最大误差为 {error:.3g}")
            if math.isfinite(share):
                message += job.say(
                    f", or {share:.2g} of the largest item", f"，即最大元素的 {share:.2g} 倍"
                )
            message += job.say(".", "。")
        if built and built != place:
            message += job.say(
                f" It comes from {where(job, built)}.", f"其定义位于 {where(job, built)}。"
            )
        details = {
            "variable": self.name,
            "kind": "value" if self.kind == "kind" else self.kind,
            "pass": number,
            "error": error if error is not None and math.isfinite(error) else None,
        }
        for side, value in (("torch", self.expected), ("target", self.actual)):
            details[side] = value and {"shape": value.shape, "dtype": value.dtype}
        return Verdict(
            "differs", message, place, built if built != place else None, details=details
        )


def no_torch(job: Job) -> Verdict:
    return Verdict(
        None,
        job.say(
            "The script computes nothing with torch. If it is the port, verify the original, and"
            " name this one with --against.",
            "此脚本没有用 torch 计算。如果它是迁移结果，请验证原脚本，并用 --against 指定它。",
        ),
    )


def _cause(job: Job, side: str, error: BaseException) -> str:
    if isinstance(error, ImportError) and sys.modules.get(error.name or "", "") is None:
        return job.say(
            f"it still imports {error.name}, itself or through a library",
            f"它本身或它用到的库仍在导入 {error.name}",
        )
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, SystemExit) and isinstance(error.code, int):
        sys.stderr.flush()  # argparse, for one, gives its reason there
        log = Path(job.scratch, f"{side}.log").read_text("utf-8", "replace")
        cause += ". " + log.strip().rpartition("\n")[2]
    return " ".join(cause.split()).replace(os.path.join(job.scratch, side), "")[:600]


def failure(job: Job, verdict: str, error: BaseException, place: Place | None) -> Verdict:
    cause = _cause(job, "torch" if verdict == "torch-failed" else "port", error)
    who = (
        job.say("The original", "原程序")
        if verdict == "torch-failed"
        else job.say("The port", "迁移后的程序")
    )
    return Verdict(verdict, job.say(f"{who} fails: {cause}", f"{who}运行失败：{cause}"), place)
