local server = require('torchport.server')

---@type vim.lsp.Config
return {
  cmd = { server.find_program(), 'server', '--stdio' },
  filetypes = { 'python' },
  root_markers = { 'torchport.json', 'pyproject.toml', 'setup.py', '.git' },
  root_dir = function(buffer, use)
    use(server.root_of(buffer))
  end,
  capabilities = {
    -- Neovim applies documentChanges without saying so, and creating the helper module needs them.
    workspace = { workspaceEdit = { documentChanges = true } },
    -- Neovim pulls no diagnostics for a hidden buffer, as most are after a port: have them pushed.
    textDocument = { diagnostic = vim.NIL },
    -- The plugin reports a workspace port itself.
    experimental = { torchport = { findingsChanged = false } },
  },
  handlers = {
    ['workspace/applyEdit'] = function(_, params, context)
      return require('torchport.edits').apply(params.edit, context.client_id)
    end,
  },
  commands = {
    -- The code action gets the progress and the report that the subcommand has.
    ['torchport.portWorkspace'] = function()
      require('torchport.port').workspace({ words = {} })
    end,
  },
}
