"""The committed data is what the scripts derive from the installed frameworks."""

import os
import subprocess
import sys

from tests.conformance.data import MAPPINGS, ROOT
from tests.support.programs import MINDSPORE_PYTHON


def python(*arguments, path=""):
    environment = {**os.environ, "PYTHONPATH": str(path)}
    subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, env=environment, check=True)


def lines(*paths):
    return {(p.name, line) for p in paths for line in p.read_text("utf-8").splitlines()}


def test_torchs_side_is_current(tmp_path):
    vision, derived = tmp_path / "vision", tmp_path / "api"
    python("pip", "install", "-q", "--no-deps", "--target", vision, "torchvision==0.28.0")
    python("mappings.tools.derive_torch", derived, path=vision)
    assert not lines(*derived.iterdir()) ^ lines(*(MAPPINGS / "torch" / "api").iterdir())


def test_mindspores_side_is_current(tmp_path):
    command = [MINDSPORE_PYTHON, "-m", "mappings.tools.derive_mindspore", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True)
    committed = [MAPPINGS / "mindspore" / name for name in ("signatures.json", "unproven.json")]
    assert not lines(*tmp_path.iterdir()) ^ lines(*committed)


def test_paddles_side_is_current(tmp_path):
    derived = tmp_path / "signatures.json"
    python("mappings.tools.derive_paddle", derived)
    assert not lines(derived) ^ lines(MAPPINGS / "paddle" / "signatures.json")
