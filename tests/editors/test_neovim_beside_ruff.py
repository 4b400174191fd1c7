"""torchport shares a buffer with another server: nothing shows twice, and neither is blocked."""

from tests.editors import neovim
from tests.editors.common import installed, wait_for, write_files

start, nvim = neovim.start, neovim.nvim

SOURCE = "import os\n\nimport torch\n\ny = '距离😀', torch.ones( 2 )\n"

# The recipe that people copy to have ruff fix and format on save. It asks every server.
ON_SAVE = """
vim.api.nvim_create_autocmd('BufWritePre', { callback = function(event)
  for _, client in ipairs(vim.lsp.get_clients({ bufnr = event.buf })) do
    for _, kind in ipairs({ 'source.fixAll', 'source', 'refactor' }) do
      local whole = { start = { line = 0, character = 0 }, ['end'] = { line = 99, character = 0 } }
      local params = {
        textDocument = { uri = vim.uri_from_bufnr(event.buf) },
        range = whole,
        context = { only = { kind }, diagnostics = {} },
      }
      local actions = assert(client:request_sync('textDocument/codeAction', params, 90000)).result
      for _, action in ipairs(actions or {}) do
        local resolved = assert(client:request_sync('codeAction/resolve', action, 90000)).result
        if resolved.edit then
          vim.lsp.util.apply_workspace_edit(resolved.edit, client.offset_encoding)
        end
      end
    end
  end
  vim.lsp.buf.format({ timeout_ms = 90000 })
end })
"""


def test_ruff_lints_fixes_and_formats_beside_torchport(nvim, tmp_path):
    write_files(tmp_path, {"a.py": SOURCE})
    nvim.enable("ruff", [installed(neovim.RUFF), "server"])
    nvim.edit(tmp_path / "a.py")
    wait_for(lambda: nvim.sources() == ["Ruff", "torchport", "torchport"], "each diagnostic once")

    nvim.go_to("ones")
    titles = [action["title"] for action in nvim.code_actions()]
    assert {"Port torch.ones to Paddle", "Ruff: Organize imports"} <= set(titles)
    assert len(titles) == len(set(titles))

    nvim.lua(ON_SAVE)
    nvim.write()
    assert (tmp_path / "a.py").read_text("utf-8") == 'import torch\n\ny = "距离😀", torch.ones(2)\n'

    nvim.says("Torchport port")
    nvim.says("Torchport save")
    assert 'import paddle\n\ny = "距离😀", paddle.ones(' in (tmp_path / "a.py").read_text("utf-8")
    wait_for(lambda: not nvim.sources(), "the diagnostics to go")
