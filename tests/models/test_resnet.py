"""torchvision's ResNet-18, once ported, gives torch's numbers with the public weights."""

import io
import random
import subprocess
import sys
import tokenize

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from tests.editors.neovim import Neovim
from tests.models.harness import torchport
from tests.models.resnet_source import resnet_text, write_vision_package
from tests.support.programs import MINDSPORE_PYTHON, ROOT
from tests.support.samples import HELPERS

# For logits, the largest absolute error; for the others, the worst tensor's relative L2 error.
LIMITS = {
    "float32/logits": 1e-4,
    # Rounding can tip a ReLU or a pooling maximum the other way, depending on the CPU. That alone
    # moves torch's own gradients by up to 1.5e-2 (8 inputs), so float64 is the sharp comparison.
    "float32/gradients": 5e-2,
    "float32/statistics": 1e-5,
    "float64/logits": 1e-9,
    "float64/gradients": 1e-7,  # Paddle's average pooling rounds 1/49 to float32: 2e-8
    "float64/statistics": 1e-9,
}
CANNOT_CREATE_FILES = {"capabilities": {"workspace": {"workspaceEdit": {"documentChanges": False}}}}


def measure(framework, folder):
    weights = hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")
    python = MINDSPORE_PYTHON if framework == "mindspore" else sys.executable
    output = folder / "numbers.npz"
    command = [python, "-m", "tests.models.measure_resnet", framework, folder, weights, output]
    subprocess.run(command, cwd=ROOT, check=True)
    with np.load(output) as saved:
        numbers = dict(saved)
    output.unlink()
    return numbers


def layout(numbers):
    return {key: (value.shape, value.dtype) for key, value in numbers.items()}


def worst_error(group, actual, expected):
    pairs = [(actual[key] - value, value) for key, value in expected.items() if group in key]
    if "logits" in group:
        return np.max([np.abs(error).max() for error, _ in pairs])
    return np.max([np.linalg.norm(error) / np.linalg.norm(value) for error, value in pairs])


def report(title, errors, expected):
    precise = {key: expected[key.replace("float32", "float64")] for key in expected}
    lines = [f"ResNet-18, {title}: Paddle's error (torch's own, against float64)"]
    for group, error in errors.items():
        own = f" ({worst_error(group, expected, precise):.1e})" if "float32" in group else ""
        lines.append(f"{group} {error:.1e}{own}")
    return "\n{}\n  {}, {}, {}\n  {}, {}, {}".format(*lines)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("torch")
    write_vision_package(folder)
    return measure("torch", folder)


def comments(text):
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    return [token.string for token in tokens if token.type == tokenize.COMMENT]


def fix_one_by_one(nvim, seed):
    shuffler = random.Random(seed)
    findings = nvim.fresh_findings()
    for _ in range(len(findings)):
        shuffler.shuffle(findings)
        if not any(apply_quick_fix(nvim, finding) for finding in findings):
            break
        findings = nvim.fresh_findings()


def apply_quick_fix(nvim, finding):
    start = finding["range"]["start"]
    nvim.api.current.window.cursor = (start["line"] + 1, start["character"])
    for index, action in enumerate(nvim.code_actions()):
        if action["kind"] == "quickfix" and action["diagnostics"][0]["range"] == finding["range"]:
            nvim.choose(index)
            return True
    return False


@pytest.mark.parametrize(
    ("helpers", "seed"),
    [("module", None), ("inline", None), ("module", 1), ("inline", 2)],
    ids=["file-action-module", "file-action-inline", "shuffle-module", "shuffle-inline"],
)
def test_the_port_gives_torchs_numbers(tmp_path, expected, helpers, seed, capsys, request):
    path = write_vision_package(tmp_path)
    with Neovim(tmp_path, config=CANNOT_CREATE_FILES if helpers == "inline" else None) as nvim:
        nvim.open(path)
        if seed is None:
            nvim.port_by_action()
        else:
            fix_one_by_one(nvim, f"{helpers} {seed}")
        assert nvim.fresh_findings() == []
        nvim.write()

    assert (tmp_path / "vision" / HELPERS).exists() == (helpers == "module")
    kept = iter(comments(path.read_text("utf-8")))
    assert [comment for comment in comments(resnet_text()) if comment not in kept] == []

    actual = measure("paddle", tmp_path)
    assert layout(actual) == layout(expected)
    errors = {group: worst_error(group, actual, expected) for group in LIMITS}
    # pytest-xdist passes on a worker's stderr, but not its stdout.
    with capsys.disabled():
        print(report(request.node.callspec.id, errors, expected), file=sys.stderr)
    assert [group for group, limit in LIMITS.items() if not errors[group] <= limit] == []


def test_the_port_to_mindspore_gives_torchs_numbers(tmp_path, expected, capsys):
    write_vision_package(tmp_path)
    torchport("fix", ".", "--target", "mindspore", folder=tmp_path)
    assert torchport(
        "check", ".", "--target", "mindspore", "--format", "json", folder=tmp_path
    ).split() == ["[]"]

    actual = measure("mindspore", tmp_path)
    groups = ("float32/logits", "float32/statistics")
    wanted = {key: value for key, value in expected.items() if key.startswith(groups)}
    assert layout(actual) == layout(wanted)
    errors = {group: worst_error(group, actual, wanted) for group in groups}
    with capsys.disabled():
        print(
            "\nResNet-18 on MindSpore:",
            *(f"{g} {e:.1e}" for g, e in errors.items()),
            file=sys.stderr,
        )
    assert [group for group, error in errors.items() if not error <= LIMITS[group]] == []
