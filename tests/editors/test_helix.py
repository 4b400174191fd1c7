"""Helix in a terminal, with ruff's server running beside ours."""

import re

import pytest

from tests.editors.common import BUILD, WIDE_LINE_FIXED
from tests.editors.helix import LANGUAGES, Helix
from tests.support.programs import Project
from tests.support.samples import CONV, LINEAR


@pytest.fixture
def project(tmp_path):
    project = Project(BUILD / "torchport", tmp_path / "project")
    project.write({"torchport.json": "{}", "net/__init__.py": "", "net/a.py": LINEAR})
    project.write({"net/b.py": CONV})
    return project


@pytest.mark.parametrize(
    ("setting", "category", "remark", "action"),
    [
        ("", "Only parameter names differ", "Remark", "Port torch.dist"),
        ("config.torchport", "仅参数名不一致", "备注", "将 torch.dist"),
    ],
    ids=["english", "chinese"],
)
def test_a_finding_is_shown_explained_and_fixed(
    tmp_path, wide_file, setting, category, remark, action
):
    languages = LANGUAGES.replace(f"# {setting}", setting) if setting else LANGUAGES
    with Helix(tmp_path, wide_file.parent, wide_file.name, languages) as helix:
        helix.wait_for(f"[{category}]")
        helix.go_to("dist")
        helix.press("Space", "k")
        assert re.search(r"other +y ", helix.wait_for(remark))
        helix.dismiss(remark)
        helix.choose_action(action)
        helix.wait_for("paddle.dist(x=a")
        helix.save_and_quit()
    assert WIDE_LINE_FIXED in wide_file.read_text("utf-8")


def test_a_saved_workspace_port_is_what_the_command_line_writes(tmp_path, project):
    project.run("fix", "--out", "../expected")
    with Helix(tmp_path, project.root, "net/a.py", neighbours=()) as helix:
        helix.wait_for("[Defaults differ]")
        helix.wait_for_diagnostics(["torchport"] * 4)
        helix.command("lsp-workspace-command torchport.portWorkspace")
        helix.wait_for("Files ported: 2")
        helix.save_and_quit()
    assert project.snapshot() == project.snapshot("../expected")


def test_ruff_still_lints_fixes_and_formats_and_saving_ports_nothing(tmp_path, project):
    project.write({"net/a.py": "import os\n\nimport torch\n\ny = torch.ones( 2 )\n"})
    with Helix(tmp_path, project.root, "net/a.py", LANGUAGES + "auto-format = true\n") as helix:
        helix.wait_for("imported but unused", "torch.ones → paddle.ones")
        helix.wait_for_diagnostics(["Ruff"] + ["torchport"] * 4)
        helix.go_to("os")
        helix.choose_action("(F401): Remove")
        helix.wait_until(lambda screen: "import os" not in screen, "ruff's fix")
        helix.command("write")
        helix.wait_for("torch.ones(2)", "written")
        helix.save_and_quit()
    assert project.read("net/a.py") == "import torch\n\ny = torch.ones(2)\n"
