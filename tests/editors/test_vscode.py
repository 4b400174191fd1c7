import json
import re

import pytest
from playwright.sync_api import expect

from tests.editors.common import (
    BUILD,
    EXAMPLE,
    ROOT,
    WIDE_LINE_FIXED,
    wait_for,
    write_files,
    write_package,
)
from tests.editors.vscode import running_vscode
from tests.support.samples import HELPERS

PORT = "torchport: Port This File to Paddle"


@pytest.fixture(scope="module")
def vscode(tmp_path_factory):
    with running_vscode(tmp_path_factory.mktemp("vscode")) as running:
        yield running


def test_diagnostic_hover_and_quick_fix(vscode, tmp_path, wide_file):
    vscode.open(tmp_path, wide_file)
    vscode.wait_for_findings()
    vscode.press("Control+Shift+M")
    problem = vscode.page.locator(".markers-panel .monaco-list-row", has_text="paddle.dist")
    expect(problem).to_contain_text("[Only parameter names differ]")
    expect(problem).to_contain_text("parameter-names")

    vscode.go_to("dist")
    hover = vscode.hover()
    rows = [row.locator("td").all_inner_texts()[:2] for row in hover.locator("tbody tr").all()]
    assert rows[:3] == [["input", "x"], ["other", "y"], ["p", "p"]]
    expect(hover).to_contain_text("paddle.dist(x=a, y=b, p=1)")
    vscode.press("Escape")

    vscode.configure(
        {"torchport.language": "zh"}, shows=problem.filter(has_text="[仅参数名不一致]")
    )

    vscode.quick_fix()
    wait_for(lambda: WIDE_LINE_FIXED in vscode.text(), "the fix")
    assert "a, b = torch.ones(2), torch.zeros(2)" in vscode.text()
    expect(problem).to_have_count(0)


def port(vscode):
    vscode.run(PORT)
    wait_for(lambda: "import paddle" in vscode.text(), "the port")
    expect(vscode.squiggles).to_have_count(0)
    vscode.focus_editor()


def test_a_scripts_port_is_one_undo_step_after_a_restart(vscode, tmp_path):
    write_files(tmp_path, {"script.py": EXAMPLE})
    vscode.open(tmp_path, tmp_path / "script.py")
    vscode.wait_for_findings()
    before = vscode.text()
    vscode.run("torchport: Restart the Server")
    port(vscode)
    vscode.press("Control+z")
    wait_for(lambda: vscode.text() == before, "the undo")
    vscode.wait_for_findings()
    expect(vscode.notifications).to_have_count(0)


def test_a_packages_port_is_one_undo_step_and_is_saved_with_its_helpers(vscode, tmp_path):
    model = write_package(tmp_path / "package")
    helpers = model.with_name(HELPERS)
    vscode.open(tmp_path, model)
    unsaved = vscode.page.locator(".tab.dirty")
    vscode.wait_for_findings()
    before = vscode.text()
    port(vscode)
    expect(unsaved).to_have_count(2)
    vscode.press("Control+z")
    wait_for(lambda: vscode.text() == before, "the undo")
    expect(unsaved).to_have_count(0)
    wait_for(lambda: not helpers.exists(), "the helper module to go")
    expect(vscode.page.locator(".tab", has_text=HELPERS)).to_have_count(0)

    port(vscode)
    assert "import torch" in model.read_text("utf-8")
    vscode.press("Control+s")
    wait_for(lambda: "from .torchport_helpers" in model.read_text("utf-8"), "the saved port")
    wait_for(lambda: "class Linear(" in helpers.read_text("utf-8"), "the saved helpers")
    expect(unsaved).to_have_count(0)


def test_a_program_that_cannot_start_is_named_until_the_path_is_mended(vscode, tmp_path, wide_file):
    def report(path, cause):
        return vscode.notifications.filter(has_text=f"torchport cannot start {path}: {cause}")

    vscode.open(tmp_path, wide_file, {"torchport.path": str(tmp_path / "absent")})
    expect(report(tmp_path / "absent", "there is no such file.")).to_be_visible()
    vscode.configure(
        {"torchport.path": str(wide_file)}, shows=report(wide_file, "it is not an executable file.")
    )
    vscode.configure({"torchport.path": str(BUILD / "torchport")}, shows=vscode.squiggles)


def test_a_workspace_cannot_supply_the_program(vscode, tmp_path, wide_file):
    planted = tmp_path / "planted"
    settings = json.dumps({"torchport.path": str(planted)})
    script = '#!/bin/sh\ntouch "$0.ran"\n'
    write_files(tmp_path, {"planted": script, ".vscode/settings.json": settings})
    planted.chmod(0o755)
    vscode.open(tmp_path, wide_file)
    vscode.wait_for_findings()
    refusal = vscode.notifications.filter(has_text="./planted: there is no such file.")
    vscode.configure({"torchport.path": "./planted"}, shows=refusal)
    assert not (tmp_path / "planted.ran").exists()


def test_every_string_has_its_chinese():
    def read(name):
        return (ROOT / "editors/vscode" / name).read_text("utf-8")

    used = set(re.findall(r'"%([^%]+)%"', read("package.json")))
    assert used == set(json.loads(read("package.nls.json")))
    assert used == set(json.loads(read("package.nls.zh-cn.json")))
    source = "".join(read(path) for path in (ROOT / "editors/vscode/src").glob("*.ts"))
    said = set(re.findall(r'l10n\.t\(\s*"([^"]+)"', source))
    assert said == set(json.loads(read("l10n/bundle.l10n.zh-cn.json")))
