import json
import re

from playwright.sync_api import expect

from tests.editors.common import (
    BUILD,
    WIDE_LINE_FIXED,
    wait_for,
    write_files,
)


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


def test_a_program_that_cannot_start_is_named_until_the_path_is_mended(vscode, tmp_path, wide_file):
    def report(path, cause):
        return vscode.notifications.filter(has_text=f"torchport cannot start {path}: {cause}")

    vscode.open(tmp_path, wide_file, {"torchport.path": str(tmp_path / "absent")})
    expect(report(tmp_path / "absent", "there is no such file.")).to_be_visible()
    vscode.status.click()
    expect(vscode.page.locator(".sidebar")).to_contain_text("The torchport server is not running.")
    vscode.page.locator(".sidebar").get_by_role("button", name="Show the Log").click()
    expect(vscode.page.locator(".part.panel")).to_contain_text(re.compile(r"cannot\sstart"))
    vscode.configure(
        {"torchport.path": str(wide_file)}, shows=report(wide_file, "it is not an executable file.")
    )
    vscode.configure({"torchport.path": str(BUILD / "torchport")}, shows=vscode.squiggles)
    expect(vscode.status).to_have_text("Paddle: 4 left")


def test_an_untrusted_workspace_cannot_supply_the_program(vscode, tmp_path, wide_file):
    planted = tmp_path / "planted"
    settings = json.dumps({"torchport.path": str(planted)})
    script = '#!/bin/sh\ntouch "$0.ran"\n'
    write_files(tmp_path, {"planted": script, ".vscode/settings.json": settings})
    planted.chmod(0o755)
    untrusted = {"security.workspace.trust.enabled": True}
    vscode.open(tmp_path, wide_file, {**untrusted, "torchport.verify.python": str(planted)})
    expect(vscode.page.locator(".statusbar")).to_contain_text("Restricted Mode")
    vscode.wait_for_findings()
    vscode.run("torchport: Verify This Script")
    vscode.notice("so the workspace must be trusted.")
    refusal = vscode.notifications.filter(has_text="./planted: there is no such file.")
    vscode.configure({**untrusted, "torchport.path": "./planted"}, shows=refusal)
    assert not (tmp_path / "planted.ran").exists()


def test_the_interface_follows_a_chinese_display_language(vscode, tmp_path, wide_file):
    vscode.open(tmp_path, wide_file, {"torchport.verify.python": "/absent"}, locale="zh-cn")
    expect(vscode.status).to_have_text("Paddle：剩余 4 处")
    vscode.run("torchport: 显示待迁移项")
    expect(vscode.row("仅参数名不一致")).to_be_visible()
    vscode.run("torchport: 验证此脚本")
    vscode.notice("请安装 Python 3.10")
    vscode.run("torchport: 迁移整个工作区")
    vscode.notice("已转写 1 个文件中的", "保存迁移后的文件")
    wait_for(lambda: WIDE_LINE_FIXED in wide_file.read_text("utf-8"), "the saved port")
    expect(vscode.status).to_have_text("Paddle：已全部迁移")
