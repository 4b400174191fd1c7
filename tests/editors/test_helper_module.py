"""The server appends to a helper module at a line past its end. Neovim must agree."""

import pytest

from tests.editors.common import BUILD
from tests.editors.neovim import Neovim
from tests.support.programs import Project
from tests.support.samples import CONV, HELPERS, LINEAR


@pytest.fixture
def package(tmp_path):
    """Its helper module lacks what b.py needs. `expected` is what `fix` would make of it."""
    package = Project(BUILD / "torchport", tmp_path / "package")
    package.write({"__init__.py": "", "a.py": LINEAR})
    package.run("fix")
    package.write({"b.py": CONV})
    package.run("fix", "--out", tmp_path / "expected")
    package.expected = package.read(f"../expected/{HELPERS}")
    assert package.expected != package.read(HELPERS)
    return package


@pytest.mark.parametrize("version", ["nvim", "nvim-oldest"])
def test_neovim_appends_to_an_unopened_module(tmp_path, package, version):
    with Neovim(tmp_path, version=version) as nvim:
        nvim.open(package.root / "b.py")
        nvim.port_by_action()
        nvim.write()
    assert package.read(HELPERS) == package.expected
