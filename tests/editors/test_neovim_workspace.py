"""A whole project in Neovim: its findings, and a port of it that is saved or undone."""

import pytest

from tests.editors import neovim
from tests.editors.common import BUILD, wait_for
from tests.support.programs import Project
from tests.support.samples import CONV, HELPERS, LINEAR, NO_REWRITE, PLAIN

start, nvim = neovim.start, neovim.nvim

FILES = {
    "net/__init__.py": "",
    "net/a.py": LINEAR,
    "net/b.py": CONV.replace("\n", "\r\n"),
    "工具 箱/left.py": NO_REWRITE.replace("z =", "距离 ="),
}
PORTED = "torchport: ported 4 files. Next: :Torchport save, or undo"


@pytest.fixture
def project(tmp_path, nvim):
    """Has no marker, so it is a project only by being the current folder. One file is open."""
    project = Project(BUILD / "torchport", tmp_path / "project")
    project.write(FILES)
    project.before = project.snapshot()
    project.run("fix", "--out", "../expected")
    project.after = project.snapshot("../expected")
    nvim.api.funcs.chdir(str(project.root))
    nvim.open(project.root / "net/a.py")
    return project


def quickfix(nvim):
    items = nvim.api.funcs.getqflist()
    return [(nvim.api.funcs.bufname(i["bufnr"]), i["lnum"], i["col"], i["type"]) for i in items]


def test_findings_of_unopened_files_go_to_the_quickfix_list(nvim, project):
    counts = "torchport: 5 safe, 0 to review, 2 with no rewrite."
    assert nvim.says("Torchport findings") == counts
    assert "".join(item[3] for item in quickfix(nvim)) == "EEIIIII"
    assert nvim.says("Torchport findings none") == counts
    assert quickfix(nvim)[1:] == [("工具 箱/left.py", 4, len("距离 = ".encode()) + 1, "E")]
    nvim.type(":clast<CR>")
    assert nvim.api.funcs.expand("<cword>") == "torch"
    nvim.says("Torchport findings file safe")
    assert quickfix(nvim) == [("工具 箱/left.py", 3, 5, "I")]


def test_the_list_follows_a_port_and_its_undo(nvim, project):
    nvim.says("Torchport findings")
    nvim.says("Torchport workspace")
    wait_for(lambda: len(quickfix(nvim)) == 2, "what is left")
    nvim.says("Torchport undo")
    wait_for(lambda: len(quickfix(nvim)) == 7, "every finding")


def test_a_finding_shows_once_whether_or_not_its_file_is_open(nvim, project):
    def count():
        return nvim.lua("return #vim.diagnostic.get()")

    wait_for(lambda: count() == 7, "the survey")
    nvim.edit(project.root / "net/b.py")
    nvim.port_by_command()
    wait_for(lambda: count() == 5, "the ported file's finding to go")
    (project.root / "工具 箱/left.py").unlink()
    nvim.says("Torchport restart")
    wait_for(lambda: count() == 2, "the deleted file's findings to go")


@pytest.mark.parametrize("how", ["command", "action", "preview"])
def test_a_saved_port_is_what_the_command_line_writes(nvim, project, how):
    nvim.type(":new notes.txt<CR>ikeep me unsaved<Esc>:hide<CR>")
    if how == "action":
        nvim.choose_first("refactor.rewrite.port.workspace")
        assert wait_for(nvim.notifications, "the report") == [PORTED]
    elif how == "preview":
        diff = nvim.page("Torchport preview", "preview")
        assert "\n+y = paddle.abs(x)\n" in diff
        assert f"\n+++ b/net/{HELPERS}\n" in diff
        assert project.snapshot() == project.before
        assert len(nvim.unsaved()) == 1
        assert nvim.says("Torchport apply") == PORTED
        assert nvim.api.current.buffer.name.endswith("a.py")
    else:
        assert nvim.says("Torchport workspace") == PORTED
    assert project.read("net/b.py") == FILES["net/b.py"]
    assert nvim.says("Torchport save") == "torchport: saved 4 files."
    assert project.snapshot() == project.after
    assert nvim.unsaved() == {str(project.root / "notes.txt")}
    assert nvim.says("Torchport workspace") == "torchport: nothing to port."


def test_undo_leaves_no_trace_and_spares_later_typing(nvim, project):
    nvim.says("Torchport workspace")
    nvim.type("Go# mine<Esc>")
    assert nvim.says("Torchport undo") == "torchport: not undone: net/a.py has changed since."
    assert len(nvim.unsaved()) == 4
    nvim.type("u")
    assert nvim.says("Torchport undo") == "torchport: undid the port in 4 files."
    assert nvim.unsaved() == set()
    assert project.snapshot() == project.before
    assert nvim.says("Torchport workspace") == PORTED


def test_a_folder_is_ported_alone_and_a_skipped_file_is_named(nvim, project):
    project.write({"工具 箱/broken.py": PLAIN + "z = (\n"})
    (folder,) = nvim.api.funcs.getcompletion("Torchport workspace 工", "cmdline")
    headline, skipped = nvim.says(f"Torchport workspace {folder}").splitlines()
    assert "ported 1 file." in headline
    assert skipped == "Skipped 工具 箱/broken.py: It has a syntax error."
    assert nvim.unsaved() == {str(project.root / "工具 箱/left.py")}


def test_a_cancelled_port_changes_nothing(nvim, project):
    nvim.type(":Torchport workspace | Torchport workspace | Torchport cancel<CR>")
    busy, cancelled = nvim.notifications()[:2]
    assert "a port is running" in busy
    assert cancelled == "torchport: cancelled."
    wait_for(lambda: nvim.lua("return not next(vim.lsp.get_clients()[1].requests)"), "the reply")
    assert nvim.unsaved() == set()
    assert project.snapshot() == project.before
    assert nvim.says("Torchport workspace") == PORTED


def test_a_preview_is_not_applied_to_a_changed_file(nvim, project):
    nvim.page("Torchport preview", "preview")
    nvim.type("qO# mine<Esc>")
    assert "a.py has changed" in nvim.says("Torchport apply")
    assert nvim.unsaved() == {str(project.root / "net/a.py")}
    assert nvim.text() == "# mine\n" + LINEAR


def test_an_edit_is_not_applied_to_a_buffer_that_changed_on_its_way(nvim, project):
    nvim.says("Torchport findings safe")
    # The server ends its progress just before it sends the edit.
    nvim.api.command("autocmd LspProgress end ++once call appendbufline('a.py', 0, '# late')")
    assert "a.py has changed meanwhile" in nvim.says("Torchport workspace")
    assert nvim.unsaved() == {str(project.root / "net/a.py")}
    assert project.snapshot() == project.before


def test_typing_that_the_server_never_saw_is_not_ported_over(nvim, project):
    nvim.type(":noautocmd split net/b.py<CR>O# mine<Esc>:hide<CR>")
    assert "net/b.py is unsaved" in nvim.says("Torchport workspace")
    assert nvim.unsaved() == {str(project.root / "net/b.py")}


def test_a_port_that_fails_halfway_is_taken_back(nvim, project):
    nvim.api.command("autocmd BufReadPost left.py setlocal nomodifiable")
    assert "modifiable" in nvim.says("Torchport workspace")
    assert nvim.unsaved() == set()
    assert project.snapshot() == project.before


def test_no_file_is_saved_without_its_helpers(nvim, project):
    nvim.says("Torchport workspace")
    nvim.api.funcs.setbufvar(HELPERS, "&readonly", 1)
    assert f"stopped at net/{HELPERS}: E45" in nvim.says("Torchport save")
    assert project.read("net/a.py") == LINEAR
    nvim.api.funcs.setbufvar(HELPERS, "&readonly", 0)
    nvim.api.funcs.setbufvar("left.py", "&readonly", 1)
    assert "saved 3 files, but not:\n工具 箱/left.py: E45" in nvim.says("Torchport save")
