"""torchvision's ResNet-18, ported in Neovim, gives torch's numbers with the public weights."""

import io
import random
import subprocess
import sys
import tokenize
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from tests.editors.common import HELPERS
from tests.editors.neovim import Neovim
from tests.models.resnet_source import resnet_text, write_vision_package

# Logits are held to an absolute error; the others to one relative to the tensor's largest value.
LIMITS = {
    "float32/logits": 1e-4,
    "float32/gradients": 1e-4,
    "float32/statistics": 1e-4,
    "float64/logits": 1e-9,
    "float64/gradients": 1e-7,  # Paddle's average pooling rounds 1/49 to float32: 2e-8
    "float64/statistics": 1e-9,
}
CANNOT_CREATE_FILES = {"capabilities": {"workspace": {"workspaceEdit": {"documentChanges": False}}}}


def measure(framework, folder):
    weights = hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")
    script = Path(__file__).with_name("measure_resnet.py")
    output = folder / "numbers.npz"
    subprocess.run([sys.executable, script, framework, folder, weights, output], check=True)
    with np.load(output) as saved:
        numbers = dict(saved)
    output.unlink()
    return numbers


def worst_error(group, actual, expected):
    errors = []
    for key in expected:
        if key.startswith(group):
            scale = 1 if "logits" in group else np.abs(expected[key]).max()
            errors.append(np.abs(actual[key] - expected[key]).max() / scale)
    return np.max(errors)


def show(title, errors):
    print(f"{title}: " + ", ".join(f"{group} {error:.1e}" for group, error in errors.items()))


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("torch")
    write_vision_package(folder)
    numbers = measure("torch", folder)
    precise = {key: numbers[key.replace("float32", "float64")] for key in numbers}
    gaps = {group: worst_error(group, numbers, precise) for group in LIMITS if "float32" in group}
    show("torch against its own float64", gaps)
    return numbers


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


@pytest.mark.parametrize("helpers", ["module", "inline"])
@pytest.mark.parametrize("seed", [None, 1, 2], ids=["file-action", "shuffle-1", "shuffle-2"])
def test_the_port_gives_torchs_numbers(tmp_path, expected, helpers, seed):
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
    show("Paddle against torch", errors)
    assert [group for group, limit in LIMITS.items() if not errors[group] <= limit] == []


def layout(numbers):
    return {key: (value.shape, value.dtype) for key, value in numbers.items()}
