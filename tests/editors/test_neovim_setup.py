"""Installing the plugin, finding the program, help and health."""

import re
import shutil
from pathlib import Path

import pytest

from tests.editors import neovim
from tests.editors.common import BUILD, wait_for
from tests.editors.neovim import PLUGIN, Neovim, path_with
from tests.install.steps import commit_all, run
from tests.support.programs import ROOT

start, nvim = neovim.start, neovim.nvim


def health(nvim):
    nvim.type(":checkhealth torchport<CR>")
    report = wait_for(lambda: re.search("(?s).*lsp.log", nvim.text()), "the health report")[0]
    nvim.type(":bwipeout<CR>")
    return report


@pytest.fixture
def linked_plugin(tmp_path):
    """A link to the plugin in a checkout with nothing built, as plugin managers make."""
    shutil.copytree(PLUGIN, tmp_path / "checkout/editors/neovim")
    (tmp_path / "plugin").symlink_to(tmp_path / "checkout/editors/neovim")
    return tmp_path / "plugin"


def test_the_checkouts_build_is_found(start, tmp_path, linked_plugin, wide_file):
    (tmp_path / "checkout/build").symlink_to(BUILD)
    with start(plugin=linked_plugin, path=tmp_path) as nvim:
        assert nvim.open(wide_file)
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
        assert words in health(nvim)

        (tmp_path / "checkout/build").symlink_to(BUILD)
        nvim.says("Torchport restart")
        nvim.open(wide_file)


def test_the_installed_plugin_finds_the_installed_program(start, tmp_path, wide_file):
    run("cmake", "--install", BUILD, "--prefix", tmp_path / "prefix")
    with start(plugin=tmp_path / "prefix/share/torchport/neovim", path=tmp_path) as nvim:
        assert nvim.open(wide_file)


@pytest.fixture
def repository(tmp_path):
    """What a plugin manager needs of this repository, where it would clone it."""
    copy = tmp_path / "site/pack/plugins/start/torchport"
    for folder in ("plugin", "editors/neovim"):
        shutil.copytree(ROOT / folder, copy / folder)
    return copy


def assert_whole_plugin_works(nvim, path):
    nvim.open(path)
    nvim.port_by_command()
    assert "OK torchport " in health(nvim)
    nvim.type(":Torchport<CR>")
    assert nvim.api.current.buffer.name.endswith("editors/neovim/doc/torchport.txt")


def test_the_repository_is_a_package(start, tmp_path, repository, wide_file):
    with start(init=f"vim.opt.packpath:prepend([[{tmp_path}/site]])") as nvim:
        assert_whole_plugin_works(nvim, wide_file)


def test_the_repository_can_be_loaded_after_a_file(start, repository, wide_file):
    """As lazy.nvim's `ft` and vim-plug's `for` do it."""
    with start(init="local _") as nvim:
        nvim.edit(wide_file)
        nvim.lua("vim.opt.runtimepath:append(...)", str(repository))
        nvim.api.command(f"source {repository}/plugin/torchport.lua")
        assert wait_for(nvim.diagnostics, "diagnostics")


def test_vim_pack_installs_from_a_git_url(tmp_path, repository, wide_file):
    commit_all(repository)
    init = (
        "vim.opt.packpath:prepend(vim.fn.stdpath('data') .. '/site')"
        f"vim.pack.add({{ '{repository.as_uri()}' }}, {{ confirm = false }})"
    )
    with Neovim(tmp_path, init=init, path=path_with(Path(shutil.which("git")))) as nvim:
        assert_whole_plugin_works(nvim, wide_file)


def test_the_help_has_every_subcommand_and_current_tags(tmp_path):
    shutil.copytree(PLUGIN / "doc", tmp_path / "doc", ignore=shutil.ignore_patterns("tags*"))
    with Neovim(tmp_path, language="zh_CN.UTF-8") as nvim:
        nvim.api.command("helptags doc")
        names = nvim.api.funcs.getcompletion("Torchport ", "cmdline")
        nvim.type(":Torchport<CR>")
        assert "迁移本文件" in nvim.text()
    for index in ("tags", "tags-cn"):
        tags = (tmp_path / "doc" / index).read_text("utf-8")
        assert (PLUGIN / "doc" / index).read_text("utf-8") == tags, "run :helptags on doc/"
        assert re.findall(r"^:Torchport-(\w+)", tags, re.MULTILINE) == names


def test_health_names_the_project_and_a_second_torchport(nvim, wide_file):
    settings = wide_file.with_name("torchport.json")
    settings.write_text('{"style": "native"}')
    nvim.open(wide_file)
    report = health(nvim)
    assert f"Running for {wide_file.parent}" in report
    assert "style native" in report
    assert f"Settings file: {settings}" in report
    assert "WARNING" not in report
    assert "ERROR" not in report

    nvim.lua("vim.lsp.start({ name = 'mine', cmd = { 'torchport', 'server' } })")
    wait_for(lambda: nvim.lua("return #vim.lsp.get_clients({ name = 'mine' })"), "the second")
    assert '"mine" is torchport too' in health(nvim)


def test_messages_follow_the_projects_language(nvim, wide_file):
    wide_file.with_name("torchport.json").write_text('{"language": "zh"}')
    nvim.open(wide_file)
    assert nvim.says("Torchport port") == "torchport: 已迁移，本文件没有剩余问题。"


def test_a_disabled_server_starts_on_a_command(nvim, wide_file):
    nvim.lua("vim.lsp.enable('torchport', false)")
    nvim.edit(wide_file)
    assert nvim.lua("return #vim.lsp.get_clients({ _uninitialized = true })") == 0
    nvim.port_by_command()
    assert "import paddle" in nvim.text()
