import functools
import re
import shutil

import pytest

from tests.editors.common import (
    BUILD,
    EXAMPLE,
    WIDE_LINE,
    WIDE_LINE_FIXED,
    wait_for,
    write_files,
    write_package,
)
from tests.editors.neovim import PLUGIN, Neovim
from tests.support.samples import HELPERS


@pytest.fixture(params=["nvim", "nvim-oldest"])
def start(request, tmp_path):
    return functools.partial(Neovim, tmp_path, version=request.param)


@pytest.fixture
def nvim(start):
    with start() as running:
        yield running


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
    unsaved = [buffer["name"] for buffer in nvim.api.funcs.getbufinfo({"bufmodified": 1})]
    assert set(unsaved) == {str(tmp_path / "other" / name) for name in ("model.py", HELPERS)}


def test_writing_does_not_port(nvim, wide_file):
    before = wide_file.read_bytes()
    nvim.open(wide_file)
    nvim.write()
    assert wide_file.read_bytes() == before


@pytest.fixture
def linked_plugin(tmp_path):
    """A link to the plugin in a checkout with nothing built, as plugin managers make."""
    shutil.copytree(PLUGIN, tmp_path / "checkout/editors/neovim")
    (tmp_path / "plugin").symlink_to(tmp_path / "checkout/editors/neovim")
    return tmp_path / "plugin"


def test_the_checkouts_build_is_found(start, tmp_path, linked_plugin, wide_file):
    (tmp_path / "checkout/build").symlink_to(BUILD)
    with start(plugin=linked_plugin, path=tmp_path) as nvim:
        assert findings_on(nvim.open(wide_file), 4)
        assert nvim.notifications() == []


@pytest.mark.parametrize(("language", "words"), [("C", "cannot run"), ("zh_CN.UTF-8", "无法运行")])
def test_a_missing_program_is_reported(start, tmp_path, linked_plugin, wide_file, language, words):
    with start(plugin=linked_plugin, path=tmp_path, language=language) as nvim:
        nvim.edit(wide_file)
        (message,) = wait_for(nvim.notifications, "a warning")
        assert words in message
        assert "make build" in message
        nvim.type(":Torchport port<CR>")
        assert nvim.notifications() == [message, message]


def test_the_command_completes_and_explains_misuse(nvim):
    assert nvim.api.funcs.getcompletion("Torchport p", "cmdline") == ["port"]
    nvim.type(":Torchport prot<CR>:Torchport port<CR>")
    assert nvim.notifications() == [
        'torchport: no subcommand "prot". Try: port.',
        "torchport: open a Python file to port it.",
    ]
