"""Files as people save them: each has the clean file's findings and port, or gets a reason."""

import re

import pytest

from tests.support.samples import LINEAR, MODEL, NO_REWRITE, PLAIN, PLAIN_PORTED

CODING = "#!/usr/bin/env python\n# vim: set fileencoding=utf-8 :\n"


def declared(name):
    return lambda text: text.replace("=utf-8", f"={name}").encode(name)


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no-final-newline": lambda text: text.rstrip("\n").encode(),
    **{name: declared(name) for name in ("gbk", "cp936", "GB2312", "gb18030", "Latin_1", "cp1252")},
}


def places(project, *arguments, keys=("line", "column", "end_column", "message")):
    return [[each[key] for key in keys] for each in project.findings(*arguments)]


@pytest.mark.parametrize("form", SAVED_AS)
def test_the_way_a_file_was_saved_changes_nothing_and_survives(project, form):
    text = CODING + LINEAR + "é = 'é'; y = torch.abs(é)\n"
    project.write({"clean.py": text, "saved.py": SAVED_AS[form](text)})
    assert places(project, "saved.py") == places(project, "clean.py") != []
    assert project.run("fix").returncode == 0
    assert project.snapshot()["saved.py"] == SAVED_AS[form](project.read("clean.py"))


def test_a_gbk_character_that_ends_in_a_backslash_byte(project):
    text = "# coding: gbk\n" + PLAIN + "s = '昞'; z = torch.abs(y)\n"
    assert b"\\'" in text.encode("gbk")
    project.write({"a.py": text.encode("gbk")})
    assert project.run("fix").returncode == 0
    assert project.snapshot() == {"a.py": text.replace("torch", "paddle").encode("gbk")}


@pytest.mark.parametrize(
    "lay_out",
    [
        lambda text: text.replace(":\n", ":\r\n"),
        lambda text: text.replace("    ", "\t"),
        lambda text: text.replace("\nclass", "\n\fclass").replace("\n\n    def", "\n\f\n    def"),
        lambda text: re.sub(r"([:)])\n", "\\1 \t\n", text),
    ],
    ids=["mixed-line-ends", "tabs", "form-feeds", "trailing-blanks"],
)
def test_a_layout_changes_nothing_and_survives(project, lay_out):
    text = MODEL.replace("no_such_function", "abs")
    project.write({"p/__init__.py": "", "p/clean.py": text, "p/saved.py": lay_out(text)})
    keys = ("line", "message")
    assert places(project, "p/saved.py", keys=keys) == places(project, "p/clean.py", keys=keys)
    assert project.run("fix").returncode == 0
    assert project.read("p/saved.py") == lay_out(project.read("p/clean.py"))


@pytest.mark.parametrize("content", ["", "\n", "\ufeff", "\f", "# no newline"])
def test_a_file_with_no_code(project, content):
    project.write({"a.py": content})
    for command in ("check", "fix"):
        done = project.run(command)
        assert (done.returncode, done.err, project.read("a.py")) == (0, "", content)


def test_chinese_and_emoji_in_paths_and_names(project):
    user = "from 模型.层 import 网络\n\n最大 = 网络(输入).max(1)\n"
    layer = "import torch as 火炬\n\n网络 = 火炬.nn.Linear(3, 2)\n"
    project.write(
        {"项目 🙂/模型/__init__.py": "", "项目 🙂/模型/层.py": layer, "项目 🙂/🚀.py": user}
    )
    assert {each["path"] for each in project.findings()} == {"项目 🙂/模型/层.py", "项目 🙂/🚀.py"}
    assert project.run("fix").returncode == 0
    assert "网络 = Linear(3, 2)" in project.read("项目 🙂/模型/层.py")
    assert "最大 = paddle.compat.max(网络(输入), 1)" in project.read("项目 🙂/🚀.py")


NEW_SYNTAX = """\
import torch

print(n := torch.abs(x))
def f(a, /, b=torch.abs(x), *c: *Ts): return *c, torch.abs(x)
@layers[torch.abs(x)].wrap
def g(): pass
with (a as b, torch.abs(x) as c,): pass
match torch.abs(x):
    case {"a": [1, *rest], **more} if f(torch.abs(x)): pass
    case A(b=1) | -1 + 2j as whole: torch.abs(x)
match = type = x[*a, torch.abs(x)]
try: pass
except* A as error: torch.abs(x)
type Pair[T] = tuple[T, T]
def h[T: int, *Ts, **P](x: T): return torch.abs(x)
type Row[T = int] = list[T]
class B[T: (int, str) = int, **P = [int]](A): y = torch.abs(x)
s = f"{d["a"]} {torch.abs(x) = !r} {'\\n'.join(x) # why
}"
s = t"{torch.abs(x)!r:>{n}}", Rt"{torch.abs(x)}", TR"{d["("]}"
try: pass
except A, B: torch.abs(x)
"""


def test_syntax_up_to_python_3_14(project):
    project.write({"a.py": NEW_SYNTAX})
    done = project.run("fix")
    assert (done.returncode, done.err) == (0, "")
    assert project.read("a.py") == NEW_SYNTAX.replace("torch", "paddle")


@pytest.mark.parametrize(
    ("code", "line", "cause"),
    [
        ("if x:\n\tpass\n        pass\n", 6, "tabs and spaces"),
        ("f(a，b)\n", 4, "not valid Python"),
        ("z = a\u00a0+ b\n", 4, "not valid Python"),
        ("print 'old'\n", 4, "not valid Python"),
        ("print 'a -> %d' % (n > 1)\n", 4, "not valid Python"),
        ("<<<<<<< HEAD\nz = 1\n=======\n", 4, "not valid Python"),
        ("z = f(1,\n", 4, "bracket is never closed"),
    ],
)
def test_code_that_python_refuses_is_named_and_left(project, code, line, cause):
    with pytest.raises(SyntaxError):
        compile(PLAIN + code, "a.py", "exec")
    project.write({"a.py": PLAIN + code})
    done = project.run("fix")
    assert done.err == f"torchport: a.py: left as it is: line {line} has a syntax error\n"
    assert cause in done.out
    assert project.read("a.py") == PLAIN + code


def test_a_bom_takes_no_column(project):
    project.write({"a.py": "\ufeffimport torch; torch.abs(x)"})
    assert project.findings()[-1]["column"] == 15


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"import torch\n# \xd6\xd0\n", "line 2 is not valid UTF-8"),
        (PLAIN.encode("utf-16"), "line 1 is not valid UTF-8"),
        (b"x = 1\n# coding: gbk\n# \xd6\xd0\n", "line 3 is not valid UTF-8"),
        (b"# coding: klingon\n", "names klingon"),
        (b"# coding: gbk\n# \xff\xff\n", "line 2 is not valid gbk"),
        (b"\xef\xbb\xbf# coding: gbk\n", "has a UTF-8 BOM"),
        (b"import torch\n\n\0", "line 3 holds a NUL"),
    ],
)
@pytest.mark.parametrize("command", ["check", "fix"])
def test_text_that_python_refuses(project, command, content, cause):
    project.write({"a.py": content, "b.py": NO_REWRITE})
    done = project.run(command)
    assert (done.returncode, done.err.count("\n")) == (2, 1)
    assert done.err.startswith("torchport: a.py: ")
    assert cause in done.err
    assert "no_such_function(y)" in done.out
    assert project.snapshot()["a.py"] == content


def test_a_file_that_cannot_be_decoded_keeps_the_import_that_it_takes(project):
    user = "from a import torch\n# 中\ny = torch.abs(x)\n"
    project.write({"a.py": "import torch\n", "b.py": user.encode("gbk")})
    assert project.run("fix").returncode == 2
    assert project.read("a.py") == "import torch\n"


def test_shift_jis_has_backslashes_and_tildes(project):
    text = "# coding: shift_jis\n" + PLAIN + "s = '表\\'', ~1\n"
    project.write({"a.py": text.encode("shift_jis")})
    assert project.run("fix").returncode == 0
    assert project.snapshot() == {"a.py": text.replace("torch", "paddle").encode("shift_jis")}


def test_no_comment_becomes_a_coding_line(project):
    text = "from torch.nn import ReLU\n# positional encoding: sine\nimport math\nx = ReLU()\n"
    project.write({"p/__init__.py": "", "p/a.py": text})
    done = project.run("fix")
    assert (done.returncode, project.read("p/a.py")) == (2, text)
    assert "takes it for a coding line" in done.err


@pytest.mark.parametrize("gap", ["", " ", "  ", "\t", " \\\n    "])
def test_a_star_import_is_followed_however_it_is_spaced(project, gap):
    user = "from m import *\n\ny = torch.abs(x)\n"
    project.write({"a.py": "import torch\n", "m.py": f"from a import{gap}*\n", "b.py": user})
    assert project.run("fix").returncode == 0
    assert "y = paddle.abs(x)" in project.read("b.py")


def test_a_form_feed_inside_an_import(project):
    project.write({"a.py": "import torch\f.nn as nn\n\nx: nn.Module\n"})
    assert "torch.nn.Module" in [each["api"] for each in project.findings()]


def test_a_port_that_the_encoding_cannot_hold(project):
    text = "# coding: latin-1\n" + LINEAR
    project.write({"a.py": text})
    done = project.run("fix", "--style", "native", "--lang", "zh")
    assert done.returncode == 2
    assert "iso-8859-1" in done.err
    assert project.read("a.py") == text


def test_a_file_with_a_syntax_error_is_untouched(project):
    files = {"a.py": PLAIN + "def f(:\n", "no_torch.py": "def f(:\n"}
    project.write({**files, "b.py": PLAIN})
    done = project.run("fix")
    assert done.returncode == 1
    assert done.err == "torchport: a.py: left as it is: line 4 has a syntax error\n"
    assert {name: project.read(name) for name in files} == files
    assert project.read("b.py") == PLAIN_PORTED
