"""Flags, help and languages."""

import re

import pytest

from tests.support.samples import PLAIN


def test_version(project):
    assert re.fullmatch(r"torchport \d+\.\d+\.\d+\n", project.run("--version").out)


@pytest.mark.parametrize("command", [[], ["check"], ["fix"], ["explain"], ["server"]])
def test_help_names_the_same_flags_in_both_languages(project, command):
    english = project.run(*command, "--help")
    chinese = project.run(*command, "-h", "--lang", "zh")
    assert (english.returncode, chinese.returncode) == (0, 0)
    assert " ".join(["Usage: torchport", *command]) in english.out
    assert "用法" in chinese.out
    assert re.findall(r"--[\w-]+", english.out) == re.findall(r"--[a-zA-Z-]+", chinese.out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name a command"),
        ("chek", "chek: unknown command"),
        ("check --fast", "--fast: unknown flag"),
        ("check --diff", "--diff: unknown flag"),
        ("check --format markdown", "'markdown' is not one of: text, json"),
        ("check --lang=fr", "'fr' is not one of: en, zh"),
        ("check --target jax", "'jax' is not one of: mindspore, paddle"),
        ("check --statistics --format sarif", "--statistics: goes only with --format text or json"),
        ("fix --style", "--style: needs a value"),
        ("fix --out --diff", "--out: needs a value"),
        ("fix --diff=no", "--diff: takes no value"),
        ("fix --diff --out x", "cannot go with --out"),
        ("explain", "name one API"),
        ("explain torch.nn.Lineer", "did you mean torch.nn.Linear?"),
        ("server a.py", "a.py: unexpected argument"),
        ("check --fast --lang zh", "未知选项"),
    ],
)
def test_bad_arguments_get_one_line_and_status_2(project, arguments, cause):
    project.write({"a.py": PLAIN})
    done = project.run(*arguments.split())
    assert (done.returncode, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err
    assert project.snapshot() == {"a.py": PLAIN.encode()}


@pytest.mark.parametrize(
    ("env", "flags", "chinese"),
    [
        ({"LANG": "zh_CN.UTF-8"}, [], True),
        ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "C"}, [], False),
        ({"LC_ALL": "zh_TW", "LC_MESSAGES": "C"}, [], True),
        ({"LC_ALL": "", "LC_MESSAGES": "zh_CN"}, [], True),
        ({"LC_ALL": "zh_CN"}, ["--lang", "en"], False),
    ],
)
def test_language(project, env, flags, chinese):
    project.write({"a.py": PLAIN})
    lines = project.run("check", *flags, env=env).out.splitlines()
    assert [bool(re.search("[一-鿿]", line)) for line in (lines[0], lines[-1])] == [
        chinese,
        chinese,
    ]
