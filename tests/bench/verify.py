"""Measures `torchport verify` on ResNet-18, beside just running the original and its port.

Linux only. Both ways keep two processes going at once, with one thread each.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from tests.models.resnet_source import write_vision_package
from tests.support.programs import Project, environment, find_binary

STEPS = 3
GOALS = {"time": 3, "CPU time": 3, "memory": 2, "memory over ten times the steps": 1.1}
SCRIPT = """\
import sys

import torch
import torch.nn.functional as F

from vision.models.resnet import resnet18

model = resnet18()
optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)
for step in range(int(sys.argv[1])):
    images, labels = torch.randn(4, 3, 224, 224), torch.randint(0, 1000, (4,))
    optimizer.zero_grad()
    loss = F.cross_entropy(model(images), labels)
    loss.backward()
    optimizer.step()
"""


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def _note_peaks(pid, peaks):
    """The kernel's own high-water marks, of a process and of all below it."""
    with contextlib.suppress(OSError):  # it has ended
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                peaks[pid] = int(line.split()[1]) / 1024
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            _note_peaks(child, peaks)


def measure(commands, output):
    """Runs each command in its folder, all at once."""
    began, before, peaks = time.perf_counter(), os.times(), {}
    options = {"env": environment(OMP_NUM_THREADS="1"), "stdout": output, "stderr": output}
    running = [subprocess.Popen(command, cwd=folder, **options) for folder, command in commands]
    while alive := [process for process in running if process.poll() is None]:
        for process in alive:
            _note_peaks(process.pid, peaks)
        time.sleep(0.02)
    seconds, after = time.perf_counter() - began, os.times()
    output.seek(0)
    assert not any(process.returncode for process in running), output.read()
    assert sum(peak > 100 for peak in peaks.values()) >= 2, "a framework's process went unseen"
    return Cost(seconds, sum(after[2:4]) - sum(before[2:4]), sum(peaks.values()))


def measure_plain(folders):
    with tempfile.TemporaryFile("w+") as output:
        return measure(
            [(each, [sys.executable, "train.py", str(STEPS)]) for each in folders], output
        )


def measure_verify(folder, steps):
    options = ["--python", sys.executable, "--format", "json", "--value-limit", "1000000"]
    command = [find_binary(), "verify", "train.py", *options, "--", str(steps)]
    with tempfile.TemporaryFile("w+") as output:
        cost = measure([(folder, command)], output)
        result = json.load(output)
    assert not result["stopped_early"] and not result["unpaired"], result
    return cost


def main():
    with tempfile.TemporaryDirectory() as scratch:
        original, port = Path(scratch, "original"), Path(scratch, "port")
        write_vision_package(original)
        (original / "train.py").write_text(SCRIPT)
        shutil.copytree(original, port)
        Project(find_binary(), port).run("fix")
        # The first run would pay for reading the frameworks from disk.
        subprocess.run([sys.executable, "-c", "import torch, paddle"], capture_output=True)
        print(f"\n{'ResNet-18':30}{'seconds':>10}{'CPU':>10}{'MB':>10}")
        plain = measure_plain([original, port])
        short, long = (measure_verify(original, steps) for steps in (STEPS, 10 * STEPS))
    for title, cost in {
        f"both, {STEPS} steps": plain,
        f"verify, {STEPS} steps": short,
        f"verify, {10 * STEPS} steps": long,
    }.items():
        print(f"{title:30}{cost.seconds:10.1f}{cost.cpu_seconds:10.1f}{cost.megabytes:10.0f}")
    ratios = [
        short.seconds / plain.seconds,
        short.cpu_seconds / plain.cpu_seconds,
        short.megabytes / plain.megabytes,
        long.megabytes / short.megabytes,
    ]
    for (title, goal), ratio in zip(GOALS.items(), ratios, strict=True):
        print(f"The ratio for {title} is {ratio:.2f}; the goal is at most {goal}.")


if __name__ == "__main__":
    main()
