"""Measures `torchport server` beside `ruff server` on real files. Linux only."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.lsp import Client, frame
from tests.support.programs import TOOLS, find_binary

TIMM = "1.0.32"
# Files of about 300 and 1,500 lines that are dense in torch calls.
FILES = ["timm/layers/mlp.py", "timm/models/gemma4_vit.py"]
TYPED = "\n        y = torch.cat([x, torch.abs(x)], dim=1)"
STARTS = 21
TYPING_ROUNDS = 5
GOAL = 2
# VS Code and Neovim both pull diagnostics.
CAPABILITIES = {"textDocument": {"diagnostic": {}}}


@dataclass
class Subject:
    command: list
    starts: list = field(default_factory=list)
    keystrokes: list = field(default_factory=list)
    client: Client | None = None
    diagnostics: int = 0
    peak_megabytes: float = 0

    def figures(self):
        return {
            "start to first diagnostics, ms": statistics.median(self.starts),
            "keystroke, median, ms": statistics.median(self.keystrokes),
            "keystroke, p99, ms": statistics.quantiles(self.keystrokes, n=100)[98],
            "peak memory, MB": self.peak_megabytes,
        }


def read_inputs():
    wheel = TOOLS / "downloads" / f"timm-{TIMM}-py3-none-any.whl"
    if not wheel.exists():
        download = ["download", "--quiet", "--no-deps", "--dest", wheel.parent, f"timm=={TIMM}"]
        subprocess.run([sys.executable, "-m", "pip", *download], check=True)
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name).decode() for name in FILES}


def pull(uri):
    params = {"textDocument": {"uri": uri}}
    return frame({"id": "pull", "method": "textDocument/diagnostic", "params": params})


def await_diagnostics(client, began):
    """Milliseconds until the answer's last byte, before this client parses it, and its items."""
    while True:
        body = client.read_body()
        elapsed = (time.perf_counter() - began) * 1000
        message = json.loads(body)
        if message.get("id") == "pull":
            return elapsed, message["result"]["items"]


def start(subject, path, text):
    if subject.client:
        subject.client.finish()
    began = time.perf_counter()
    client = subject.client = Client(subject.command, cwd=path.parent)
    client.initialize(CAPABILITIES, rootUri=path.parent.as_uri())
    client.open(path.as_uri(), text)
    client.write(pull(path.as_uri()))
    elapsed, items = await_diagnostics(client, began)
    subject.starts.append(elapsed)
    subject.diagnostics = len(items)


def press(subject, uri, edit):
    client = subject.client
    client.versions[uri] += 1
    document = {"uri": uri, "version": client.versions[uri]}
    params = {"textDocument": document, "contentChanges": [client.splice(uri, *edit)]}
    data = frame({"method": "textDocument/didChange", "params": params}) + pull(uri)
    began = time.perf_counter()
    client.write(data)
    subject.keystrokes.append(await_diagnostics(client, began)[0])


def typing(text):
    """Types a line into a method in the middle of the file, then deletes it, a key at a time."""
    at = text.index("\n        return ", len(text) // 2)
    typed = [(at + count, at + count, key) for count, key in enumerate(TYPED)]
    return typed + [(index, index + 1, "") for index, _, _ in reversed(typed)]


def peak_megabytes(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def measure(subjects, path, text):
    """The subjects take turns at every step, so that a busy machine slows both alike."""
    for _ in range(STARTS):
        for subject in subjects:
            start(subject, path, text)
    for edit in typing(text) * TYPING_ROUNDS:
        for subject in subjects:
            press(subject, path.as_uri(), edit)
    for subject in subjects:
        subject.peak_megabytes = peak_megabytes(subject.client.process)
        subject.client.finish()


def main():
    print(subprocess.check_output(["ruff", "--version"], text=True).strip(), end=", ")
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    worst = 0
    for name, text in read_inputs().items():
        ours, ruff = Subject([find_binary(), "server"]), Subject(["ruff", "server"])
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / Path(name).name
            path.write_text(text, "utf-8")
            measure([ours, ruff], path, text)
        assert ours.diagnostics, "there was nothing to find, so the times mean nothing"
        title = f"{name}, {len(text.splitlines())} lines"
        print(f"\n{title:40}{'torchport':>10}{'ruff':>10}{'ratio':>8}")
        print(f"{'diagnostics':40}{ours.diagnostics:10}{ruff.diagnostics:10}")
        for label, figure in ours.figures().items():
            peer = ruff.figures()[label]
            worst = max(worst, figure / peer)
            print(f"{label:40}{figure:10.2f}{peer:10.2f}{figure / peer:8.2f}")
    print(f"\nThe worst ratio is {worst:.2f}; the goal is at most {GOAL}.")


if __name__ == "__main__":
    main()
