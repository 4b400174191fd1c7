"""`torchport verify`, on the real frameworks. `make faults` plants many more faults."""

import os
import select
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.programs import ROOT, TIMEOUT, environment
from tests.verify.faults import plant, verify

FIXTURES = ROOT / "tests/fixtures/verify"
LIBRARY = "import torch\n\ndef double(x):\n    return x * torch.tensor(2.0)\n"


def test_a_training_script_is_aligned(project):
    shutil.copy(ROOT / "tests/fixtures/training/cnn_classifier.py", project.root)
    before = project.snapshot()
    result = verify(project, "cnn_classifier.py", "--", "--epochs", "1")
    assert (result["verdict"], result["status"], result["unpaired"]) == ("aligned", 0, [])
    assert result["compared"] > 200 and not result["stopped_early"]
    assert project.snapshot() == before


def test_every_source_of_chance_is_shared(project):
    shutil.copytree(FIXTURES / "chance", project.root, dirs_exist_ok=True)
    result = verify(project, "train.py")
    assert (result["verdict"], result["unpaired"]) == ("aligned", []), result
    assert result["compared"] > 900


def test_a_port_by_hand_with_paddles_own_layers_and_loader_is_aligned(project):
    shutil.copytree(FIXTURES / "by_hand", project.root, dirs_exist_ok=True)
    result = verify(project, "original/train.py", "--against", "port", "--", "--epochs", "3")
    assert (result["verdict"], result["unpaired"]) == ("aligned", ["original/train.py:58 `hits`"])
    assert result["compared"] > 250


def test_a_unit_tipped_by_rounding_passes_and_a_smaller_fault_does_not(project):
    script = """\
import {0}
w = {0}.tensor([1.0] + [2.0] * 7, requires_grad=True)
for step in range(2):
    near = w - {0}.tensor([1 {1} 2e-7 if step == 0 else 0.0] + [0.0] * 7)
    active = {0}.nn.functional.relu(near)
    scaled = {2}
    w.grad = None
    scaled.sum().backward()
"""
    leaking = "active + (active.detach() - active) * 0.1 * step"
    project.write({"a.py": script.format("torch", "-", "active * 1")})
    project.write({"b.py": "\n" + script.format("paddle", "+", leaking)})
    result = verify(project, "a.py", "--against", "b.py")
    assert (result["kind"], result["line"], result["pass"]) == ("gradient", 6, 2), result
    assert (result["port_path"], result["port_line"]) == ("b.py", 7)


@pytest.mark.parametrize(
    ("name", "kind", "key"),
    [
        ("write through a view", "gradient", "line"),
        ("convolution initialiser", "distribution", "built_line"),
        ("group betas", "update", "built_line"),
    ],
)
def test_a_planted_fault_is_found_at_its_line(project, name, kind, key):
    line = plant(project, name)
    result = verify(project, "original.py", "--against", "wrong.py")
    assert (result["verdict"], result["status"]) == ("differs", 1)
    assert (result["path"], result["kind"], result[key]) == ("original.py", kind, line)
    assert result["torch"]["shape"] == result["target"]["shape"] and result["error"] > 0


def test_a_run_keeps_to_its_copy_and_stops_at_the_limit(project):
    script = """\
import pathlib, torch
from 库.lib import double
assert pathlib.Path("../shared.txt").read_text() == "beside"
for name in ("model.pt", "../shared.txt", ".hidden.pt"):
    torch.save(torch.ones(2), name)
try:
    open("../data/x.txt", "w")
except PermissionError:
    x = torch.ones(2)
while True:
    x = double(x) / 2
"""
    files = {
        "app/run.py": script,
        "app/库/lib.py": LIBRARY,
        "shared.txt": "beside",
        "data/x.txt": "kept",
    }
    project.write(files | {"app/model.pt": "mine", "app/.hidden.pt": "mine too"})
    before, top = project.snapshot(), project.root
    project.root /= "app"
    result = verify(project, "run.py", "--value-limit", "50")
    project.root = top
    assert (result["verdict"], result["stopped_early"]) == ("aligned", True), result
    assert "--value-limit" in result["message"]
    assert project.snapshot() == before


def test_a_failing_port_is_shown_at_the_originals_line_with_its_remarks(project):
    failing = "import torch\n\ndef run(x):\n    # a comment\n    return torch._C._nn.gelu(x)\n"
    script = "import torch\nfrom pkg.lib import run\ny = run(torch.ones(2))\n"
    project.write({"pkg/__init__.py": "", "pkg/lib.py": failing, "a.py": script})
    done = project.run("verify", "a.py", "--python", sys.executable)
    assert done.returncode == 1
    assert done.out.startswith("pkg/lib.py:5: target-failed: The port fails: ")
    assert "\n  [" in done.out and "torch._C._nn.gelu" in done.out


@pytest.mark.parametrize(
    ("script", "verdict", "line", "words"),
    [
        ("import argparse\nargparse.ArgumentParser().error('no N')\n", "torch-failed", 2, "no N"),
        ("import torch\nassert torch.ones(1)\n", None, None, "no value to compare"),
        ("import numpy\nx = numpy.ones(2)\n", None, None, "nothing with torch"),
    ],
)
def test_a_failing_original_or_nothing_to_compare_is_not_aligned(
    project, script, verdict, line, words
):
    project.write({"a.py": script})
    result = verify(project, "a.py")
    assert (result["verdict"], result["line"], result["status"]) == (verdict, line, 2)
    assert words in result["message"]


def test_what_is_missing_is_named(project, tmp_path):
    project.write({"a.py": LIBRARY})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    for python, wanted in [
        ("no-such-python", "--python"),
        ("false", "Install Python 3.10"),
        (tmp_path / "bare/bin/python", "pip install"),
    ]:
        done = project.run("verify", "a.py", "--python", python)
        assert (done.returncode, done.out) == (2, "") and wanted in done.err


def test_cancelling_ends_both_runs_and_their_children(project, tmp_path):
    """Each run starts a child that holds a pipe open, so its end shows that both are gone."""
    fifo, scratch = tmp_path / "fifo", tmp_path / "scratch"
    os.mkfifo(fifo)
    scratch.mkdir()
    child = "import time; print(flush=True); time.sleep(600)"
    script = f"subprocess.run([sys.executable, '-c', {child!r}], stdout=open({str(fifo)!r}, 'w'))"
    project.write({"a.py": f"import subprocess, sys\nif {script}: pass\n"})
    command = [project.binary, "verify", "a.py", "--python", sys.executable]
    env = environment(TMPDIR=str(scratch))
    with subprocess.Popen(command, cwd=project.root, env=env, stderr=subprocess.PIPE) as process:
        with open(fifo, "rb", buffering=0) as pipe:
            assert pipe.read(1) + pipe.read(1) == b"\n\n"
            process.send_signal(signal.SIGINT)
            assert select.select([pipe], [], [], TIMEOUT)[0] and pipe.read() == b""
        assert process.wait(TIMEOUT) == 2 and b"cancelled" in process.stderr.read()
    assert list(scratch.iterdir()) == []
