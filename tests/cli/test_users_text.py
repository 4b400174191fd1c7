"""What users wrote stays text on a terminal, in the formats for CI and in generated code."""

import ast
import json
import os
import pty
import re

import pytest

from tests.support.samples import HELPERS, LINEAR, PLAIN

CONTROLS = "\x1b[2J\x07\x9b\u202e"
NAME = f"a\n::error::{CONTROLS}%s'\".py"
TEXT = f"{PLAIN[:-1]}  # {CONTROLS}\n# torchport: review: %n: [a](b) {{0}} %0A {CONTROLS}\n"


@pytest.mark.parametrize(
    "arguments",
    [["check"], ["check", "--statistics"], ["fix"], ["fix", "--diff"], ["explain", CONTROLS]]
    + [["check", CONTROLS], ["check", f"--{CONTROLS}"]],
)
def test_a_terminal_is_sent_no_control_character(project, arguments):
    lookup = f"import torch\ngetattr(torch, 'a{CONTROLS}')\n"
    settings = json.dumps({"ignore": [CONTROLS]})
    project.write({NAME: TEXT + lookup, "torchport.json": settings})
    project.write({f"{CONTROLS}/__init__.py": "", f"{CONTROLS}/b.py": LINEAR})
    ours, theirs = pty.openpty()
    os.set_blocking(theirs, False)
    done = project.run(*arguments, stdout=theirs, env={"NO_COLOR": "1"})
    os.write(theirs, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    shown = shown.decode() + done.err
    assert "\ufffd" in shown
    assert not re.search("[\x1b\x07\x9b\u202e]|^::", shown, re.M)


def test_a_github_annotation_is_one_line(project):
    project.write({NAME: TEXT})
    lines = project.run("check", "--format", "github").out.split("\n")[:-1]
    assert len(lines) == len(project.findings()) == 3
    assert all(re.match(r"::\w+ file=a%0A%3A%3Aerror%3A%3A%1B\[2J%07", line) for line in lines)
    assert "%25n: [a](b) {0} %250A %1B" in lines[-1]


def test_json_and_sarif_hold_it_as_it_is(project):
    project.write({NAME: TEXT})
    marker = project.findings()[-1]
    assert marker["path"] == NAME
    assert f"%n: [a](b) {{0}} %0A {CONTROLS}" in marker["message"]
    result = json.loads(project.run("check", "--format", "sarif").out)["runs"][0]["results"][-1]
    assert f"%n: [a\\](b) {{{{0}}}} %0A {CONTROLS}" in result["message"]["text"]


def test_a_generated_comment_stays_one_comment(project):
    note = '\'""" \\ %s {0} \u2028 ; import os \\'
    rules = {"lib.f": {"kind": "function", "to": "paddle.abs", "review": note}}
    project.write({"torchport.json": '{"rules": ["r.json"]}', "r.json": json.dumps(rules)})
    project.write({"a.py": "import lib\ns = '''\n''', 1 + \\\n  lib.f(x)\n"})
    assert project.run("fix").err == ""
    assert f"\n# torchport: review: lib.f: {note}\n" in project.read("a.py")
    assert ast.unparse(ast.parse(project.read("a.py")).body[-1]) == "s = ('\\n', 1 + paddle.abs(x))"


def test_a_note_with_a_line_break_is_refused(project):
    rules = {"lib.f": {"kind": "function", "to": "paddle.abs", "review": "a\nimport os"}}
    project.write({"torchport.json": '{"rules": ["r.json"]}', "r.json": json.dumps(rules)})
    assert "must be one line" in project.run("fix").err


def test_helper_code_takes_nothing_from_paths_or_code(project):
    odd = '"""\nimport os #'
    project.write({"calm/__init__.py": "", "calm/a.py": LINEAR, f"{odd}/__init__.py": ""})
    project.write({f"{odd}/{NAME}": LINEAR.replace("3, 2", f"len({odd!r}), 2")})
    assert project.run("fix").returncode == 0
    assert project.read(f"{odd}/{HELPERS}") == project.read(f"calm/{HELPERS}")
