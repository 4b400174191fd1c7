"""`:Torchport verify`, on the real frameworks. They are slow to load, so each Neovim has a part."""

import sys

from tests.editors import neovim
from tests.editors.common import wait_for, write_files
from tests.editors.neovim import Neovim
from tests.editors.verifying import ARGUMENT, BOTH_VALUES, ENDLESS, PAIR, is_held, wait_until_free

start, nvim = neovim.start, neovim.nvim


def question_after(nvim, command):
    nvim.lua("menu, notifications = nil, {}")
    nvim.type(f":{command}<CR>")
    return wait_for(lambda: nvim.lua("return menu and menu.prompt"), "the question")


def answer(nvim, index):
    nvim.lua("menu.choose(menu.items[...])", index)


def verdicts(nvim):
    return [found for found in nvim.diagnostics() if found["source"] == "torchport verify"]


def test_the_diverging_line_is_marked_in_both_files(tmp_path):
    write_files(tmp_path, PAIR)
    with Neovim(tmp_path, language="zh_CN.UTF-8") as nvim:
        nvim.api.vars["torchport_verify"] = {"python": [sys.executable] * 2, "arguments": ["no"]}
        nvim.open(tmp_path / "原 a.py")
        argument = ARGUMENT.replace(" ", "\\ ")
        assert sys.executable in question_after(
            nvim, f"Torchport verify --against port -- {argument}"
        )
        answer(nvim, 1)
        (said,) = wait_for(nvim.notifications, "the verdict")
        assert "differs，位于 原 a.py:6" in said
        (found,) = verdicts(nvim)
        assert (found["lnum"], found["col"], found["code"]) == (5, 4, "differs")
        for words in ("`middle` 不一致", *BOTH_VALUES, "median"):
            assert words in found["message"]

        nvim.type(":clast<CR>")
        assert nvim.api.current.buffer.name == str(tmp_path / "port/原 a.py")
        assert [found["lnum"] for found in verdicts(nvim)] == [6]
        nvim.write()
        assert verdicts(nvim) == []


def test_cancelling_ends_every_process(tmp_path):
    write_files(tmp_path, {"a.py": ENDLESS, "lock": ""})
    with Neovim(tmp_path, version="nvim-oldest") as nvim:
        nvim.open(tmp_path / "a.py")
        command = f"Torchport verify --python={sys.executable} -- {tmp_path}/lock"
        question_after(nvim, command)
        answer(nvim, 1)
        wait_for(lambda: "Values compared: " in nvim.screen(), "progress")
        assert is_held(tmp_path / "lock")
        assert "is being verified" in nvim.says(command)
        assert nvim.says("Torchport cancel") == "torchport: cancelled."
        wait_until_free(tmp_path / "lock")


def test_nothing_runs_until_the_user_agrees(nvim, tmp_path):
    write_files(tmp_path, {**PAIR, "planted": '#!/bin/sh\necho >> "$0.ran"\n'})
    (tmp_path / "planted").chmod(0o755)
    nvim.open(tmp_path / "原 a.py")
    assert str(tmp_path / "planted") in question_after(nvim, "Torchport verify --python ./planted")
    answer(nvim, 2)

    question_after(nvim, "Torchport verify --python absent")
    answer(nvim, 1)
    assert "Install Python" in wait_for(nvim.notifications, "the cause")[0]
    assert "not a positive number" in nvim.says("Torchport verify --python absent --tolerance x")
    assert '"--epochs" does not fit' in nvim.says("Torchport verify --epochs 1")
    nvim.type("ggO# new<Esc>")
    assert "write 原 a.py first" in nvim.says("Torchport verify --python absent")
    assert not (tmp_path / "planted.ran").exists()
