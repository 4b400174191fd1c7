"""A type test in one ported script holds for a layer that another script built."""

import subprocess
import sys

import pytest

from tests.editors.common import write_files
from tests.editors.neovim import Neovim
from tests.support.samples import HELPERS

BUILDER = """\
from torch import nn


def build():
    return [nn.Linear(2, 3), nn.Conv2d(1, 1, 1), nn.BatchNorm2d(1), nn.ReLU()]
"""
CHECKER = """\
import builder
from torch import nn

own = nn.Linear(1, 1)
for m in [*builder.build(), own]:
    print(isinstance(m, nn.Linear), isinstance(m, (nn.Conv2d, nn.BatchNorm2d)), type(m).__name__)
"""


def run_checker(folder, without):
    code = f"import sys; sys.modules[{without!r}] = None; import checker"
    return subprocess.check_output([sys.executable, "-B", "-c", code], cwd=folder, text=True)


@pytest.fixture(scope="module")
def on_torch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("torch")
    write_files(folder, {"builder.py": BUILDER, "checker.py": CHECKER})
    printed = run_checker(folder, without="paddle")
    assert printed.startswith("True False Linear\nFalse True Conv2d\n")
    return printed


@pytest.mark.parametrize("together", [True, False], ids=["shared-module", "each-inline"])
def test_isinstance_across_scripts(tmp_path, on_torch, together):
    scripts = {"builder.py": BUILDER, "checker.py": CHECKER}
    homes = {name: tmp_path / ("both" if together else f"only-{name}") for name in scripts}
    for name, text in scripts.items():
        write_files(homes[name], {name: text})
    with Neovim(tmp_path) as nvim:
        for name, home in homes.items():
            nvim.open(home / name)
            nvim.port_by_command()
            nvim.write()

    ported = {name: (home / name).read_text("utf-8") for name, home in homes.items()}
    for text in ported.values():
        assert ("from torchport_helpers import" in text) == together
        assert ("class Linear(" in text) != together
    write_files(tmp_path / "both", ported)
    assert (tmp_path / "both" / HELPERS).exists() == together
    assert run_checker(tmp_path / "both", without="torch") == on_torch
