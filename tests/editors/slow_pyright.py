"""Run by `make test-dist`. Pyright counts columns in UTF-16, where we count bytes."""

import shutil
from pathlib import Path

import pytest

from tests.editors import neovim
from tests.editors.common import wait_for, write_files
from tests.editors.helix import LANGUAGES, Helix
from tests.support.programs import TOOLS

start = neovim.start

PYRIGHT = TOOLS / "pyright/bin/pyright-langserver"
PROGRAMS = (PYRIGHT, Path(shutil.which("node")))
SOURCE = '''import torch


def halve(number: int) -> float:
    """Pyright knows this."""
    return number / 2


y = "距离😀", torch.dist(input=halve(2), other=1)
'''


@pytest.fixture
def folder(tmp_path):
    write_files(tmp_path, {"project/a.py": SOURCE, "project/pyproject.toml": ""})
    return tmp_path / "project"


def test_neovim(start, folder):
    with start(path=neovim.path_with(*PROGRAMS)) as nvim:
        nvim.enable("pyright", [PYRIGHT, "--stdio"])
        nvim.edit(folder / "a.py")
        once = ["Pyright", "torchport", "torchport"]
        wait_for(lambda: nvim.sources() == once, "each diagnostic once")

        nvim.go_to("halve(2")
        assert any("Pyright knows this" in "".join(row) for row in nvim.hover())
        nvim.lua("vim.lsp.buf.definition()")
        wait_for(lambda: nvim.api.current.window.cursor[0] == 4, "the definition")

        nvim.go_to("dist")
        nvim.choose_first("quickfix")
        assert 'y = "距离😀", paddle.dist(x=halve(2), y=1)' in nvim.text()


def test_helix(tmp_path, folder):
    languages = LANGUAGES.replace('["ty", "ruff", "jedi", "pylsp",', '["pyright",')
    with Helix(tmp_path, folder, "a.py", languages, PROGRAMS) as helix:
        helix.wait_for("could not be resolved", "[Only parameter names differ]")
        helix.wait_for_diagnostics(["Pyright", "torchport", "torchport"])

        helix.go_to("input=h")
        helix.press("g", "d")
        helix.wait_for("sel  4:")

        helix.go_to("dist")
        helix.choose_action("Port torch.dist")
        helix.wait_for("paddle.dist(x=halve(2), y=1)")
