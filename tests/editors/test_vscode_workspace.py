"""The extension's views and commands. A window is slow to open, so these tests share one."""

import contextlib
import json
import os
import re
import shutil
import signal
import sys

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.editors.common import BUILD, wait_for, write_files
from tests.editors.verifying import ARGUMENT, BOTH_VALUES, ENDLESS, PAIR, is_held, wait_until_free
from tests.support.programs import Project
from tests.support.samples import CONV, HELPERS, LINEAR, PLAIN

PORT = "torchport: Port This File to Paddle"
RENAMED = "Only parameter names differ"
DISTANCES = "import torch\n\nfirst = torch.dist(a, other=b)\nsecond = torch.dist(c, other=d)\n"
PACKAGE = {"__init__.py": "", "a.py": LINEAR, "b.py": CONV}


@pytest.fixture(scope="module")
def root(vscode, tmp_path_factory):
    root = tmp_path_factory.mktemp("workspace")
    write_files(root, {"first/first.py": PLAIN})
    vscode.open(root, root / "first/first.py")
    vscode.wait_for_findings()
    return root


@pytest.fixture
def start(vscode, root, tmp_path):
    """Leaves only these files in the workspace, opens one, and waits for the count of findings."""

    def start(files, opened, left):
        vscode.press("Escape")
        if vscode.unsaved.count():
            vscode.run("File: Save All Files")
            expect(vscode.unsaved).to_have_count(0)
        vscode.run("View: Close All Editor Groups")
        expect(vscode.page.locator(".tab")).to_have_count(0)
        vscode.run("Notifications: Clear All Notifications")
        for earlier in root.iterdir():
            shutil.rmtree(earlier)
        # A click asks the server again, whether or not VS Code is watching the folder yet.
        vscode.status.click()
        expect(vscode.status).to_have_text("Paddle: nothing left")
        project = Project(BUILD / "torchport", root / tmp_path.name)
        write_files(project.root, files)
        vscode.status.click()
        vscode.edit(project.root / opened)
        expect(vscode.status).to_have_text(f"Paddle: {left} left")
        return project

    return start


def sources(folder):
    return {path.name: path.read_text("utf-8") for path in folder.glob("*.py")}


def ported_by_fix(project, tmp_path):
    project.run("fix", "--out", tmp_path / "expected")
    return sources(tmp_path / "expected")


def test_the_side_view_leads_to_an_unopened_file_and_stays_current(vscode, start):
    project = start({"plain.py": PLAIN, "far 距离.py": DISTANCES}, "plain.py", left=5)
    expect(vscode.row("Safe to rewrite").locator(".label-description")).to_have_text("5")
    vscode.row(RENAMED).click()
    vscode.row("torch.dist").click()
    expect(vscode.row("torch.dist").locator(".label-description")).to_have_text("2")
    vscode.row("far 距离.py:4").click()
    expect(vscode.page.locator(".statusbar")).to_contain_text("Ln 4, Col 10")

    vscode.run("torchport: Port the Selection")
    wait_for(lambda: "second = paddle.dist(c, y=d)" in vscode.text(), "the port")
    assert "first = torch.dist(a, other=b)" in vscode.text()
    expect(vscode.lines.filter(has_text="first")).to_contain_text("→ paddle.dist")
    expect(vscode.row("torch.dist").locator(".label-description")).to_have_text("1")
    expect(vscode.status).to_have_text("Paddle: 4 left")

    vscode.write_until(project.root, {"new.py": DISTANCES}, vscode.row("new.py:3"))
    vscode.row("torch.dist").hover()
    vscode.row("torch.dist").get_by_role("button", name="Show the Mapping Page").click()
    expect(vscode.webview.locator("table").first).to_contain_text("other")


def test_a_search_shows_the_page_and_a_code_its_explanation(vscode, start):
    start({"far.py": DISTANCES}, "far.py", left=3)
    # Nothing is left of the files that were open earlier, and have been deleted.
    expect(vscode.page.locator('[id="status.problems"]')).to_have_text("0 0 3")
    vscode.press("Control+Shift+M")
    vscode.page.locator(".markers-panel").get_by_text("parameter-names").first.click()
    expect(vscode.webview.locator("#parameter-names")).to_be_in_viewport()
    vscode.run("View: Close All Editor Groups")
    vscode.press("Control+j")

    vscode.run("torchport: Search the Mapping Table")
    vscode.page.get_by_placeholder("The name of a torch API").fill("nn.Linear")
    best = vscode.page.locator(".quick-input-list .monaco-list-row.focused")
    expect(best).to_contain_text(re.compile(r"torch\.nn\.Linear\s*→ paddle\."))
    vscode.press("Enter")
    expect(vscode.webview.locator("table").first).to_contain_text("out_features")


def test_a_previewed_port_is_applied_and_saved_in_one_step(vscode, start, tmp_path):
    project = start({**PACKAGE, "broken.py": "import torch\n\nx = (\n"}, "a.py", left=6)
    expected, before = ported_by_fix(project, tmp_path), sources(project.root)
    vscode.run("torchport: Preview the Workspace Port")
    diff = vscode.page.locator(".multiDiffEditor")
    expect(diff).to_contain_text(re.compile(r"from\s\.torchport_helpers\simport\sConv2d"))
    assert "broken.py" in vscode.notice("torchport skipped 1 file.")
    expect(vscode.unsaved).to_have_count(0)

    vscode.notice("in 2 files.", "Apply")
    expect(diff).to_have_count(0)
    expect(vscode.unsaved).to_have_count(3)
    assert sources(project.root) == {**before, HELPERS: ""}
    vscode.step("save").click()
    wait_for(lambda: sources(project.root) == expected, "the saved port")
    expect(vscode.step("save")).to_be_hidden()
    expect(vscode.page.locator(".tab")).to_have_text(["a.py"])
    expect(vscode.status).to_have_text("Paddle: 2 left")


def test_a_preview_is_not_applied_to_a_file_that_has_changed(vscode, start):
    project = start(PACKAGE, "a.py", left=4)
    vscode.run("torchport: Preview the Workspace Port")
    expect(vscode.step("apply")).to_be_visible()
    vscode.edit(project.root / "a.py")
    vscode.focus_editor()
    vscode.page.keyboard.insert_text("# mine\n")
    expect(vscode.unsaved).to_have_count(1)
    vscode.step("apply").click()
    assert "Preview Again" in vscode.notice("changed")
    assert vscode.text() == f"# mine\n{LINEAR}"
    assert sources(project.root) == PACKAGE


def test_closing_the_diff_drops_the_preview_and_a_lens_ports_its_class(vscode, start):
    start({"a.py": f"{PLAIN}\n\nclass A:\n    z = torch.abs(y)\n"}, "a.py", left=3)
    vscode.run("torchport: Preview the Workspace Port")
    expect(vscode.step("apply")).to_be_visible()
    vscode.page.locator(".tab", has_text="Preview of the Port").click(button="middle")
    expect(vscode.step("apply")).to_be_hidden()

    # VS Code first draws a lens from its cache, and that one does nothing.
    def ports_the_class():
        with contextlib.suppress(PlaywrightTimeout):
            vscode.page.locator(".codelens-decoration").get_by_text("1 safe").click(timeout=1000)
        return "z = paddle.abs(y)" in vscode.text()

    wait_for(ports_the_class, "the port")
    assert "y = torch.abs(x)" in vscode.text()


def port(vscode):
    vscode.run(PORT)
    wait_for(lambda: "torch.nn" not in vscode.text(), "the port")
    expect(vscode.squiggles).to_have_count(0)
    vscode.focus_editor()


def test_a_scripts_port_is_one_undo_step_after_a_restart(vscode, start):
    start({"script.py": LINEAR}, "script.py", left=2)
    vscode.wait_for_findings()
    before = vscode.text()
    vscode.run("torchport: Restart the Server")
    port(vscode)
    vscode.press("Control+z")
    wait_for(lambda: vscode.text() == before, "the undo")
    vscode.wait_for_findings()
    expect(vscode.notifications).to_have_count(0)


def test_a_packages_port_is_one_undo_step_and_is_saved_with_its_helpers(vscode, start):
    model = start({"__init__.py": "", "model.py": LINEAR}, "model.py", left=2).root / "model.py"
    helpers = model.with_name(HELPERS)
    vscode.wait_for_findings()
    before = vscode.text()
    port(vscode)
    expect(vscode.unsaved).to_have_count(2)
    vscode.press("Control+z")
    wait_for(lambda: vscode.text() == before, "the undo")
    expect(vscode.unsaved).to_have_count(0)
    wait_for(lambda: not helpers.exists(), "the helper module to go")
    expect(vscode.page.locator(".tab", has_text=HELPERS)).to_have_count(0)

    port(vscode)
    assert "import torch" in model.read_text("utf-8")
    vscode.press("Control+s")
    wait_for(lambda: "from .torchport_helpers" in model.read_text("utf-8"), "the saved port")
    wait_for(lambda: "class Linear(" in helpers.read_text("utf-8"), "the saved helpers")
    expect(vscode.unsaved).to_have_count(0)


def test_a_port_appends_to_an_unopened_helper_module(vscode, start, tmp_path):
    package = Project(BUILD / "torchport", tmp_path / "package")
    package.write({"__init__.py": "", "a.py": LINEAR})
    package.run("fix")
    project = start({**sources(package.root), "b.py": CONV}, "b.py", left=2)
    expected = ported_by_fix(project, tmp_path)
    assert expected[HELPERS] != project.read(HELPERS)
    vscode.run(PORT)
    wait_for(lambda: "torchport_helpers" in vscode.text(), "the port")
    vscode.press("Control+s")
    wait_for(lambda: sources(project.root) == expected, "the saved helpers")


def test_a_notebook_is_read_across_cells_and_ported(vscode, start):
    texts = ["%matplotlib inline\nimport torch", "!ls\ny = torch.dist(a, other=b)"]
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {"cells": [{**blank, "source": text} for text in texts], "nbformat": 4}
    notebook |= {"nbformat_minor": 4, "metadata": {"language_info": {"name": "python"}}}
    project = start({"notes.ipynb": json.dumps(notebook)}, "notes.ipynb", left=2)
    expect(vscode.page.locator(".notebook-editor .squiggly-info")).to_have_count(2)
    vscode.run(PORT)
    expect(vscode.status).to_have_text("Paddle: nothing left")
    expect(vscode.squiggles).to_have_count(0)
    vscode.run("File: Save All Files")

    def saved():
        return [
            "".join(cell["source"]) for cell in json.loads(project.read("notes.ipynb"))["cells"]
        ]

    expect(vscode.unsaved).to_have_count(0)
    assert saved() == ["%matplotlib inline\nimport paddle", "!ls\ny = paddle.dist(a, y=b)"]


def test_only_settings_that_the_user_has_set_override_the_projects(vscode, start):
    settings = '{"language": "zh", "ignore": ["torch.abs"]}'
    files = {"torchport.json": settings, "far.py": DISTANCES + "z = torch.abs(a)\n"}
    project = start(files, "far.py", left=2)
    expect(vscode.row("仅参数名不一致")).to_be_visible()
    vscode.configure({"torchport.ignore": [], "torchport.severity": {"parameter-names": "error"}})
    expect(vscode.status).to_have_text("Paddle: 4 left")
    expect(vscode.page.locator(".squiggly-error")).to_have_count(2)
    expect(vscode.row("仅参数名不一致")).to_be_visible()
    vscode.configure({"torchport.target": "mindspore"})
    expect(vscode.status).to_contain_text("MindSpore: ")
    vscode.configure({})
    expect(vscode.status).to_have_text("Paddle: 2 left")

    write_files(project.root, {"torchport.json": '{"style": "fancy"}'})
    vscode.edit(project.root / "torchport.json")
    vscode.press("Control+Shift+M")
    expect(vscode.page.locator(".markers-panel")).to_contain_text('Valid values: "faithful"')
    vscode.press("Control+j")


def test_saving_ports_nothing_unless_the_port_is_named(vscode, start):
    project = start({"far.py": DISTANCES}, "far.py", left=3)

    def save_with(kind):
        vscode.configure({"editor.codeActionsOnSave": {kind: "explicit"}})
        vscode.focus_editor()
        vscode.press("Control+End")
        vscode.page.keyboard.insert_text(f"# {kind}\n")
        vscode.press("Control+s")
        wait_for(lambda: f"# {kind}\n" in project.read("far.py"), "the save")
        expect(vscode.unsaved).to_have_count(0)
        return project.read("far.py")

    for kind in ["source.fixAll", "source", "quickfix", "refactor"]:
        assert save_with(kind).startswith(DISTANCES), kind
    # This shows that the saves above did ask for actions.
    assert "torch." not in save_with("refactor.rewrite.torchport").partition("#")[0]
    vscode.configure({})


def test_a_workspace_port_can_be_cancelled(vscode, start, tmp_path):
    project = start(PACKAGE, "a.py", left=4)
    program, record = tmp_path / "program", tmp_path / "program.pid"
    script = f'[ "$1" = server ] && echo $$ > "$0.pid"\nexec "{BUILD}/torchport" "$@"\n'
    program.write_text(f"#!/bin/sh\n{script}")
    program.chmod(0o755)
    vscode.configure({"torchport.path": str(program)})
    pid = int(wait_for(lambda: record.exists() and record.read_text(), "the server"))
    # A command waits for the restart, so an answer shows that it is over.
    vscode.run("torchport: Search the Mapping Table")
    vscode.page.get_by_placeholder("The name of a torch API").wait_for()
    vscode.press("Escape")

    # A stopped server is as slow as the test needs.
    os.kill(pid, signal.SIGSTOP)
    try:
        vscode.run("torchport: Port the Workspace")
        vscode.notice("Porting the workspace", "Cancel")
        # The extension takes its events in order, so it has passed the cancellation on by then.
        vscode.run("torchport: Show the Log")
        expect(vscode.page.locator(".part.panel")).to_contain_text("Starting")
    finally:
        os.kill(pid, signal.SIGCONT)
    vscode.notice("The port was cancelled.")
    expect(vscode.unsaved).to_have_count(0)
    assert sources(project.root) == PACKAGE
    vscode.press("Control+j")


def test_verify_marks_the_diverging_line_and_can_be_cancelled(vscode, start, root, tmp_path):
    project = start({**PAIR, "endless.py": ENDLESS}, "原 a.py", left=5)
    planted = root / ".venv/bin/python3"
    own = {"python": str(planted), "targetPython": str(planted), "arguments": [ARGUMENT]}
    own["against"] = f"{project.root.name}/port"
    settings = {f"torchport.verify.{key}": value for key, value in own.items()}
    write_files(planted.parent, {planted.name: '#!/bin/sh\necho >> "$0.ran"\n'})
    planted.chmod(0o755)

    def configure_project(title):
        text = json.dumps({**settings, "window.title": title})
        shows = vscode.page.locator(".command-center", has_text=title)
        vscode.write_until(root, {".vscode/settings.json": text}, shows)

    configure_project("first")
    vscode.run("torchport: Verify This Script")
    choices = vscode.page.locator(".quick-input-list .monaco-list-row")
    expect(choices).to_contain_text([f"{planted}from this project's files", "Enter a Path…"])
    choices.last.click()
    expect(vscode.page.locator(".quick-input-message")).to_be_visible()
    vscode.page.locator(".quick-input-box input").fill(sys.executable)
    vscode.press("Enter")
    said = vscode.notice("`middle` differs", "Go to the Line")
    assert all(value in said for value in BOTH_VALUES)
    expect(vscode.page.locator(".statusbar")).to_contain_text("Ln 7, Col 24")
    vscode.press("Control+Shift+M")
    problems = vscode.page.locator(".markers-panel .monaco-list-row", has_text="torchport verify")
    counts = vscode.page.locator('[id="status.problems"]')
    expect(counts).to_have_text(re.compile(r"^\s*2\s"))
    expect(problems.filter(has_text="[Ln 6, Col 5]")).to_contain_text("median")
    vscode.press("Control+j")

    lock = tmp_path / "lock"
    lock.touch()
    settings = {"torchport.verify.arguments": [str(lock)]}
    configure_project("second")
    vscode.edit(project.root / "endless.py")
    vscode.run("torchport: Verify This Script")
    vscode.notice("Values compared: ")
    assert is_held(lock)
    vscode.notice("Verifying", "Cancel")
    vscode.notice("Verifying was cancelled.")
    wait_until_free(lock)
    expect(counts).to_have_text(re.compile(r"^\s*0\s"))
    assert not planted.with_suffix(".ran").exists()
