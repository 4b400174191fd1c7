import re

import pytest

from tests.editors import neovim
from tests.editors.common import (
    EXAMPLE,
    WIDE_LINE,
    WIDE_LINE_FIXED,
    wait_for,
    write_files,
    write_package,
)
from tests.editors.neovim import Neovim
from tests.support.samples import HELPERS

start, nvim = neovim.start, neovim.nvim


def findings_on(diagnostics, line):
    return [found for found in diagnostics if found["lnum"] == line - 1]


def test_a_diagnostic_marks_the_call_once(nvim, wide_file):
    (found,) = findings_on(nvim.open(wide_file), 4)
    assert found["source"] == "torchport"
    assert found["code"] == "parameter-names"
    assert found["message"].startswith("[Only parameter names differ]")
    assert "paddle.dist" in found["message"]
    assert found["col"] == WIDE_LINE.encode().index(b"torch.dist")


def test_diagnostics_follow_typing_past_a_half_typed_line(nvim, wide_file):
    nvim.open(wide_file)
    nvim.type("Goz = torch.abs(a)<CR>w = (1 +<Esc>")
    (found,) = wait_for(lambda: findings_on(nvim.diagnostics(), 5), "the typed call's diagnostic")
    assert "paddle.abs" in found["message"]
    assert findings_on(nvim.diagnostics(), 4)


def column_starts(cells):
    """The screen columns at which text follows a gap of two cells or more."""
    outline = "".join(" " if cell == " " else "x" for cell in cells)
    return [match.start() for match in re.finditer(r"(?<=  )x", outline)]


@pytest.mark.parametrize(
    ("options", "category", "remark"),
    [
        ({}, "Only parameter names differ", "Remark"),
        ({"language": "zh_CN.UTF-8"}, "仅参数名不一致", "备注"),
        ({"config": {"settings": {"torchport": {"language": "zh"}}}}, "仅参数名不一致", "备注"),
    ],
    ids=["english", "chinese-by-locale", "chinese-by-setting"],
)
def test_hover_shows_a_table_whose_columns_line_up(start, wide_file, options, category, remark):
    with start(**options) as nvim:
        nvim.open(wide_file)
        nvim.go_to("dist")
        screen = nvim.hover()
    rows = ["".join(cells) for cells in screen]
    assert category in rows[0]
    assert any("paddle.dist(x=a, y=b, p=1)" in row for row in rows)

    top = next(index for index, row in enumerate(rows) if remark in row)
    table = screen[top : next(i for i in range(top, len(rows)) if not rows[i].strip())]
    header, _rule, *body = table
    second, third = column_starts(header)
    for cells in body:
        is_continued = cells[0] == " "
        assert column_starts(cells) == ([third] if is_continued else [second, third])
    names = [tuple("".join(cells[:third]).split()) for cells in body if cells[0] != " "]
    assert names[:3] == [("input", "x"), ("other", "y"), ("p", "p")]


def test_a_quick_fix_lands_after_chinese_and_an_emoji(nvim, wide_file):
    nvim.open(wide_file)
    nvim.go_to("dist")
    nvim.choose_first("quickfix")
    lines = nvim.text().splitlines()
    assert lines[-2:] == ["a, b = torch.ones(2), torch.zeros(2)", WIDE_LINE_FIXED]
    assert {"import paddle", "import torch"} <= set(lines)


@pytest.mark.parametrize("port", [Neovim.port_by_action, Neovim.port_by_command])
@pytest.mark.parametrize("in_package", [False, True], ids=["script", "package"])
def test_the_file_port_is_one_undo_step(nvim, tmp_path, port, in_package):
    write_files(tmp_path, {"script.py": EXAMPLE})
    nvim.open(write_package(tmp_path / "package") if in_package else tmp_path / "script.py")
    nvim.type("Go# typed first<Esc>")
    typed = nvim.text()
    port(nvim)
    ported = nvim.text()
    assert "import paddle" in ported
    assert "import torch\n" not in ported
    wait_for(lambda: not nvim.diagnostics(), "the diagnostics to go")
    nvim.type("u")
    assert nvim.text() == typed
    nvim.type("<C-r>")
    assert nvim.text() == ported


def test_writing_a_ported_file_writes_its_helpers_and_no_others(nvim, tmp_path):
    for name in ("other", "ours"):
        model = write_package(tmp_path / name)
        nvim.open(model)
        nvim.port_by_command()
    nvim.write()
    assert "from .torchport_helpers import" in model.read_text("utf-8")
    assert "class Linear(" in (tmp_path / "ours" / HELPERS).read_text("utf-8")
    assert nvim.unsaved() == {str(tmp_path / "other" / name) for name in ("model.py", HELPERS)}


def test_writing_does_not_port(nvim, wide_file):
    before = wide_file.read_bytes()
    nvim.open(wide_file)
    nvim.write()
    assert wide_file.read_bytes() == before


def test_a_range_ports_only_its_lines(nvim, tmp_path):
    write_files(tmp_path, {"a.py": "import torch\n" + "y = '距离', torch.abs(x)\n" * 4})
    nvim.edit(tmp_path / "a.py")
    assert "findings left in this file" in nvim.says("3,4Torchport port")
    ported = ["paddle.abs" in line for line in nvim.text().splitlines()[-4:]]
    assert ported == [False, True, True, False]
    assert nvim.says("Torchport port") == "torchport: ported. Nothing is left in this file."


def test_the_command_ports_without_versioned_edits(start, wide_file):
    plain = {"capabilities": {"workspace": {"workspaceEdit": {"documentChanges": False}}}}
    with start(config=plain) as nvim:
        nvim.open(wide_file)
        nvim.type("Go# typed<Esc>")
        nvim.port_by_command()
        assert WIDE_LINE_FIXED in nvim.text()


def test_a_file_saved_under_another_name_is_ported(nvim, wide_file):
    nvim.open(wide_file)
    nvim.type("Go# typed<Esc>:saveas other.py<CR>")
    nvim.port_by_command()
    assert WIDE_LINE_FIXED in nvim.text()


def test_explain_completes_a_name_and_shows_its_page(nvim):
    offered = nvim.api.funcs.getcompletion("Torchport explain nn.BatchNorm", "cmdline")
    assert sorted(offered) == [f"torch.nn.BatchNorm{size}d" for size in "123"]
    assert "paddle.dist" in nvim.page("Torchport explain torch.dist", "explain")
    nvim.type("q")
    assert len(nvim.api.windows) == 1


def test_explain_knows_the_api_under_the_cursor(nvim, tmp_path):
    write_files(tmp_path, {"a.py": "from torch import abs, dist as far\ny = abs(far(a, b))\n"})
    nvim.open(tmp_path / "a.py")
    nvim.go_to("far(")
    assert "paddle.dist" in nvim.page("Torchport explain", "explain")


@pytest.mark.parametrize("command", ["search cdist", "explain torch.cdis"])
def test_a_search_or_a_near_miss_leads_to_the_page(nvim, command):
    nvim.type(f":Torchport {command}<CR>")
    matches = wait_for(lambda: nvim.lua("return menu and menu.items"), "the menu")
    assert matches[0]["api"] == "torch.cdist"
    nvim.lua("menu.choose(menu.items[1])")
    wait_for(lambda: "paddle.cdist" in nvim.text(), "the page")


def test_hints_and_lenses_are_switched_on_and_off(nvim, tmp_path):
    write_files(tmp_path, {"a.py": EXAMPLE + "torch.cuda.device_count()\n"})
    nvim.open(tmp_path / "a.py")
    for switch, shown in (("hints", "→ paddle."), ("lens", "Port to Paddle: ")):
        assert shown not in nvim.screen()
        assert nvim.says(f"Torchport {switch}").endswith("are on.")
        wait_for(lambda shown=shown: shown in nvim.screen(), shown)
    nvim.go_to("class Self")
    nvim.lua("vim.lsp.codelens.run()")
    wait_for(lambda: "torch.split" not in nvim.text(), "the class's port")
    assert "torch.dist" in nvim.text()
    nvim.type("u")
    for switch, shown in (("hints", "→ paddle."), ("lens", "Port to Paddle: ")):
        wait_for(lambda shown=shown: shown in nvim.screen(), shown)
        assert nvim.says(f"Torchport {switch}").endswith("are off.")
        wait_for(lambda shown=shown: shown not in nvim.screen(), f"{shown} to go")


def test_the_command_completes_and_explains_misuse(nvim):
    def offered(line):
        return nvim.api.funcs.getcompletion(line, "cmdline")

    assert offered("1,2Torchport p") == ["port", "preview"]
    assert offered("Torchport findings file r") == ["review"]
    assert offered("Torchport save ") == []
    assert 'no subcommand "prot". Try: apply, cancel, ' in nvim.says("Torchport prot")
    for command, words in {
        "Torchport port": "open a Python file first",
        "Torchport port now": 'port: unexpected "now"',
        "1Torchport save": "save takes no range",
        "Torchport findings %s": 'no filter "%s"',
        "Torchport workspace nowhere": '"nowhere" is not a folder',
        "Torchport workspace": "in no project",
        "Torchport apply": 'run ":Torchport preview" first',
        "Torchport cancel": "no port is running",
        "Torchport undo": "no port to undo",
        "Torchport explain": "name an API",
        "Torchport search": "say what to search for",
        "Torchport search zzzzqqqq": 'no API matches "zzzzqqqq"',
    }.items():
        assert words in nvim.says(command)
