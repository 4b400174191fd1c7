"""A real headless Neovim with the plugin, driven by keys and read from its screen."""

import contextlib
import functools
import os

import pynvim
import pytest

from tests.editors.common import BUILD, ROOT, installed, wait_for
from tests.support.programs import TOOLS

PLUGIN = ROOT / "editors/neovim"
RUFF = TOOLS / "venv/bin/ruff"

# Takes over menus and notifications, as the usual UI plugins do.
_USER_INTERFACE = """
vim.o.columns, vim.o.lines = 100, 70
_G.notifications = {}
vim.notify = function(text) table.insert(notifications, text) end
vim.ui.select = function(items, options, choose)
  _G.menu = { items = items, prompt = options.prompt, choose = choose }
end
"""

_FLOAT_CELLS = """
local window = vim.b.lsp_floating_preview
if not (window and vim.api.nvim_win_is_valid(window)) then return nil end
-- A float that is moved before it was ever drawn misses the next redraw.
vim.cmd('redraw')
-- With no terminal attached, a float is drawn in the corner wherever it claims to be.
vim.api.nvim_win_set_config(window, { relative = 'editor', anchor = 'NW', row = 0, col = 0 })
vim.cmd('redraw!')
local rows = {}
for row = 1, vim.api.nvim_win_get_height(window) do
  rows[row] = {}
  for column = 1, vim.api.nvim_win_get_width(window) do
    rows[row][column] = vim.fn.screenstring(row, column)
  end
end
return rows
"""

_SCREEN = """
vim.cmd('redraw')
local cells = {}
for row = 1, vim.o.lines do
  for column = 1, vim.o.columns do
    table.insert(cells, vim.fn.screenstring(row, column))
  end
  table.insert(cells, '\\n')
end
return table.concat(cells)
"""

_FRESH_FINDINGS = """
local buffer = vim.api.nvim_get_current_buf()
local client = vim.lsp.get_clients({ name = 'torchport', bufnr = buffer })[1]
local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
-- A request sends the pending changes, and Neovim's own pull after them would cancel ours.
assert(client:request_sync('textDocument/hover', params, 30000, buffer))
return assert(client:request_sync('textDocument/diagnostic', params, 30000, buffer)).result.items
"""


def path_with(*programs):
    return os.pathsep.join([str(BUILD), *(str(installed(found).parent) for found in programs)])


def environment(home, path=BUILD, language="C.UTF-8"):
    """With none of the user's own settings, and no program on PATH but those in `path`."""
    inherited = {name: value for name, value in os.environ.items() if "SAN_OPTIONS" in name}
    return {**inherited, "HOME": str(home), "PATH": str(path), "LANG": language}


class Neovim(contextlib.AbstractContextManager):
    def __init__(self, home, *, version="nvim", plugin=PLUGIN, config=None, init=None, **options):
        """`config` is what a user would pass to vim.lsp.config, and `init` is an init.lua that
        loads the plugin in its own way. `options` go to environment().
        """
        variables = [f"{name}={value}" for name, value in environment(home, **options).items()]
        program = installed(TOOLS / version / "bin/nvim")
        load = init or f"vim.opt.runtimepath:prepend([==[{plugin}]==])"
        command = [str(program), "--clean", "-n", "--embed", "--headless", "--cmd", f"lua {load}"]
        self.api = pynvim.attach("child", argv=["env", "-i", *variables, *command])
        wait_for(lambda: self.api.vvars["vim_did_enter"], "Neovim to start")
        self.lua(_USER_INTERFACE)
        self.api.funcs.chdir(str(home))
        if config:
            self.lua("vim.lsp.config('torchport', ...)", config)

    def __exit__(self, *_):
        with contextlib.suppress(EOFError, OSError):
            self.api.command("qall!")
        self.api.close()

    def lua(self, code, *arguments):
        return self.api.exec_lua(code, *arguments)

    def type(self, keys):
        """Returns once Neovim has handled the keys."""
        self.api.vars["typed"] = False
        self.api.input(keys + "<Cmd>let g:typed = v:true<CR>")
        wait_for(lambda: self.api.vars["typed"], f"the keys {keys}")

    def edit(self, path):
        self.api.command(f"edit {self.api.funcs.fnameescape(str(path))}")

    def open(self, path):
        """Returns the file's diagnostics, once it has some."""
        self.edit(path)
        return wait_for(self.diagnostics, "diagnostics")

    def text(self):
        return "".join(f"{line}\n" for line in self.api.current.buffer[:])

    def diagnostics(self):
        return self.lua("return vim.diagnostic.get(0)")

    def sources(self):
        return sorted(found["source"] for found in self.diagnostics())

    def enable(self, name, command):
        """Another server for Python."""
        config = {"cmd": list(map(str, command)), "filetypes": ["python"]}
        config["root_markers"] = ["pyproject.toml"]
        self.lua("vim.lsp.config(...) vim.lsp.enable((...))", name, config)

    def fresh_findings(self):
        """The server's diagnostics for the text as it is now, which Neovim's own may lag."""
        return self.lua(_FRESH_FINDINGS)

    def notifications(self):
        return self.lua("return notifications")

    def says(self, command):
        """Runs a subcommand, and returns the message that it ends with."""
        self.lua("notifications = {}")
        self.type(f":{command}<CR>")
        return wait_for(self.notifications, f"a message from {command}")[-1]

    def page(self, command, name):
        """Runs a subcommand, and returns the text of the page that it opens."""
        self.type(f":{command}<CR>")
        wait_for(lambda: self.api.current.buffer.name == f"torchport://{name}", f"the {name} page")
        return self.text()

    def unsaved(self):
        return {buffer["name"] for buffer in self.api.funcs.getbufinfo({"bufmodified": 1})}

    def screen(self):
        return self.lua(_SCREEN)

    def go_to(self, text):
        self.api.current.window.cursor = (1, 0)
        assert self.api.funcs.search(rf"\V{text}", "c"), f"no {text} in the buffer"

    def hover(self):
        """The hover window's rows of screen cells. A wide character's second cell is empty."""
        self.type("K")
        return wait_for(lambda: self.lua(_FLOAT_CELLS), "the hover")

    def code_actions(self):
        """Opens the menu at the cursor, and returns its actions."""
        self.lua("menu, notifications = nil, {}")
        self.type("gra")
        wait_for(lambda: self.lua("return menu ~= nil or #notifications > 0"), "code actions")
        return [item["action"] for item in self.lua("return menu and menu.items or {}")]

    def choose(self, index):
        self._change(lambda: self.lua("menu.choose(menu.items[... + 1])", index))

    def choose_first(self, kind):
        self.choose([action["kind"] for action in self.code_actions()].index(kind))

    def port_by_action(self):
        self.choose_first("refactor.rewrite.torchport")

    def port_by_command(self):
        self._change(lambda: self.type(":Torchport port<CR>"))

    def write(self):
        self.type(":write<CR>")

    def _change(self, act):
        before = self.text()
        act()
        wait_for(lambda: self.text() != before, "the buffer to change")


@pytest.fixture(params=["nvim", "nvim-oldest"])
def start(request, tmp_path):
    """Starts the newest Neovim that is supported, and then the oldest."""
    return functools.partial(Neovim, tmp_path, version=request.param)


@pytest.fixture
def nvim(start):
    with start() as running:
        yield running
