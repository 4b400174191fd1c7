"""Training scripts in the style of tutorials, ported with no hand edit, follow torch's loss."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import MINDSPORE_PYTHON, ROOT, Project, environment

FIXTURES = ROOT / "tests" / "fixtures" / "training"
SCRIPTS = ["cnn_classifier", "lstm_tagger", "wgan_gp", "small_gpt"]
ON_MINDSPORE = ["cnn_classifier", "small_gpt", "step_shapes"]
PLAIN_TENSOR = "import torch\nx = [torch.ones(2)]\nx[0].requires_grad = True\ntorch.optim.SGD(x)\n"
NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"
STEPS = 20
TOLERANCE = 1e-4
# Paddle lacks a second derivative for these, and raises.
FIRST_ORDER_ONLY = (
    "depthwise Conv2d, ConvTranspose2d, CELU, GELU, Mish, LogSigmoid, Softmax, LayerNorm,"
    " BatchNorm2d in evaluation, GroupNorm, MaxPool2d, nearest, bilinear, flatten, std, slice,"
    " normalize, attention, fused attention, LSTM, GRU, assignment, einsum"
).split(", ")


def run(framework, jobs):
    runner = Path(__file__).with_name("training_runner.py")
    env = environment(PYTHONPATH=str(ROOT), OMP_NUM_THREADS="1")
    python = MINDSPORE_PYTHON if framework == "mindspore" else sys.executable
    command = [python, runner, framework, *map(str, jobs)]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def trained(sanitized_binary, tmp_path_factory):
    """In `mixed`, torch trains the GPT half way and the port goes on from its checkpoint."""
    root = tmp_path_factory.mktemp("training")
    project = Project(sanitized_binary, root)
    for folder in ("original", "port", "mixed"):
        shutil.copytree(FIXTURES, root / folder)
    project.run("fix", "port")
    names = [*SCRIPTS, "critics"]
    resumed = root / "mixed" / "small_gpt.py"
    originals = [root / "original" / f"{name}.py" for name in [*names, "step_shapes"]]
    run("torch", [*originals, f"{resumed}:train(10)"])
    shutil.copy(root / "mixed" / "ckpt.pt", root / "half_way.pt")
    shutil.copy(root / "port" / "small_gpt.py", resumed)
    run("paddle", [*(root / "port" / f"{name}.py" for name in names), resumed])
    return project


@pytest.fixture(scope="module")
def on_mindspore(trained):
    root = trained.root
    shutil.copytree(FIXTURES, root / "mindspore")
    trained.run("fix", "--target", "mindspore", "mindspore")
    shutil.copytree(root / "mindspore", root / "resumed")
    shutil.copy(root / "half_way.pt", root / "resumed" / "ckpt.pt")
    ports = [root / "mindspore" / f"{name}.py" for name in ON_MINDSPORE]
    trained.write({"plain.py": PLAIN_TENSOR})
    trained.run("fix", "--target", "mindspore", "plain.py")
    run("mindspore", [*ports, root / "plain.py", root / "resumed" / "small_gpt.py"])
    return trained


def log(project, folder, name):
    text = project.read(f"{folder}/{name}.log")
    assert "Traceback" not in text, text
    return text.splitlines()


def assert_alike(lines, expected):
    for line, wanted in zip(lines, expected, strict=True):
        assert re.sub(NUMBER, "#", line) == re.sub(NUMBER, "#", wanted)
        found, numbers = ([float(n) for n in re.findall(NUMBER, text)] for text in (line, wanted))
        assert found == pytest.approx(numbers, abs=TOLERANCE), f"{line}\n{wanted}"


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_port_prints_the_same_losses(trained, name):
    expected = log(trained, "original", name)
    losses = [found[1] for line in expected if (found := re.search(f"loss: ({NUMBER})", line))]
    assert len(set(losses)) == STEPS
    assert_alike(log(trained, "port", name), expected)


def test_the_port_resumes_from_a_checkpoint_that_torch_wrote(trained):
    lines = log(trained, "mixed", "small_gpt")
    assert len([line for line in lines if "loss" in line]) == STEPS // 2
    assert_alike(lines, log(trained, "original", "small_gpt")[-len(lines) :])


def test_no_second_derivative_is_silently_wrong(trained):
    originals, ports = (log(trained, folder, "critics") for folder in ("original", "port"))
    assert not [line for line in originals if ": raises" in line]
    for line, wanted in zip(ports, originals, strict=True):
        name, _, result = line.partition(": ")
        if not (name in FIRST_ORDER_ONLY and result.startswith("raises")):
            assert_alike([line], [wanted])


def test_only_the_gradient_penalty_needs_a_review(trained):
    findings = trained.findings(*(f"original/{name}.py" for name in SCRIPTS))
    assert {found["api"] for found in findings if found["fix"] != "safe"} <= {"torch.autograd.grad"}


def test_a_second_run_changes_nothing(trained):
    assert trained.run("fix", "--diff", "port").out == ""


@pytest.mark.parametrize("name", ON_MINDSPORE)
def test_the_port_to_mindspore_prints_the_same(on_mindspore, name):
    assert_alike(log(on_mindspore, "mindspore", name), log(on_mindspore, "original", name))


def test_mindspore_resumes_from_a_checkpoint_that_torch_wrote(on_mindspore):
    lines = log(on_mindspore, "resumed", "small_gpt")
    assert sum("loss" in line for line in lines) == STEPS // 2
    assert_alike(lines, log(on_mindspore, "original", "small_gpt")[-len(lines) :])


def test_mindspore_is_refused_only_the_gradient_penalty(trained):
    paths = [f"original/{name}.py" for name in [*ON_MINDSPORE, "wgan_gp"]]
    findings = trained.findings("--target", "mindspore", *paths)
    doubts = [found for found in findings if found["fix"] != "safe"]
    assert {found["path"] for found in doubts} == {paths[-1]}
    (penalty,) = [found for found in doubts if found["api"] == "torch.autograd.grad"]
    assert penalty["fix"] == "none"
    assert "CPU build cannot run a gradient penalty" in penalty["message"]


def test_mindspore_refuses_to_optimize_what_gets_no_gradient(on_mindspore):
    assert "write `x = ms.Parameter(x)`" in on_mindspore.read("plain.log")


def test_a_second_run_for_mindspore_changes_nothing(on_mindspore):
    assert on_mindspore.run("fix", "--target", "mindspore", "--diff", "mindspore").out == ""
