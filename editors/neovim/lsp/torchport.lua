---@type vim.lsp.Config
return {
  cmd = { require('torchport').find_program(), 'server', '--stdio' },
  filetypes = { 'python' },
  root_markers = { 'torchport.json', 'pyproject.toml', '.git' },
  -- Neovim applies documentChanges without saying so, and creating the helper module needs them.
  capabilities = { workspace = { workspaceEdit = { documentChanges = true } } },
}
