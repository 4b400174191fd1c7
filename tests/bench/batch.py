"""The command line beside a bare parse, and beside PaConvert."""

import shutil
import statistics
import tempfile
from pathlib import Path

from tests.bench.measures import Figure, package, timed
from tests.support.programs import TOOLS, find_binary

PACONVERT = TOOLS / "venv-paconvert" / "bin" / "paconvert"
PROJECT_LINES = 5000
FINDINGS = [1]


def check():
    """`check --format json`, and tree-sitter alone on the same files and cores."""
    for name, runs in [("timm", 5), ("transformers", 1)]:
        files = sorted(package(name).rglob("*.py"))
        ours, bare = [], []
        for _ in range(runs):
            ours.append(timed([find_binary(), "check", "--format=json", package(name)], FINDINGS))
            bare.append(timed([find_binary().with_name("torchport-parse"), *files], [0]))
        size = sum(file.stat().st_size for file in files) / 1e6
        label = f"{name}, {len(files)} files, {size:.1f} MB, ms"
        yield Figure(label, statistics.median(ours), statistics.median(bare), 1.5)


def write_project(folder):
    """The first of timm's layers, in order of name, that come to 5,000 lines."""
    folder.mkdir()
    lines = 0
    for file in sorted((package("timm") / "layers").glob("*.py")):
        if lines < PROJECT_LINES:
            lines += len(file.read_bytes().splitlines())
            shutil.copy(file, folder)
    return lines


def port_time(command, status, folder):
    out = folder / "ported"
    elapsed = timed([*command, out], status, cwd=folder)
    assert "paddle" in (out / "attention.py").read_text("utf-8"), "nothing was ported"
    shutil.rmtree(out)
    return elapsed


def fix():
    """`fix --out` and PaConvert, each with its defaults, as whole processes."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        lines = write_project(folder / "layers")
        ours, peer = [], []
        for _ in range(2):
            peer.append(port_time([PACONVERT, "--in_dir", "layers", "--out_dir"], [0], folder))
            for _ in range(7):
                ours.append(port_time([find_binary(), "fix", "layers", "--out"], [0, 1], folder))
    label = f"{lines} lines of timm.layers, ms"
    yield Figure(label, statistics.median(ours), statistics.median(peer), 0.01)
