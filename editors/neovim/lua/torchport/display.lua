-- Switches for what Neovim leaves off by default. They hold for every language server.
local message = require('torchport.message')

local M = {}

function M.toggle_hints()
  local on = not vim.lsp.inlay_hint.is_enabled()
  vim.lsp.inlay_hint.enable(on)
  message.info(on and 'hints are on.' or 'hints are off.', on and '已显示内联提示。' or '已隐藏内联提示。')
end

local LENS = 'textDocument/codeLens'
local refreshing = false

--- Neovim 0.11 draws lenses only when it is told to.
local function toggle_refreshing()
  refreshing = not refreshing
  local group = vim.api.nvim_create_augroup('torchport.lens', {})
  if not refreshing then
    vim.lsp.codelens.clear()
    return false
  end
  -- vim.lsp.codelens.refresh() does nothing while a reply is due, and would miss quick changes.
  local function refresh()
    local params = { textDocument = vim.lsp.util.make_text_document_params() }
    for _, client in ipairs(vim.lsp.get_clients({ bufnr = 0, method = LENS })) do
      client:request(LENS, params, function(...)
        if refreshing then
          vim.lsp.codelens.on_codelens(...)
        end
      end, vim.api.nvim_get_current_buf())
    end
  end
  local events = { 'BufEnter', 'InsertLeave', 'LspAttach', 'TextChanged' }
  vim.api.nvim_create_autocmd(events, { group = group, callback = refresh })
  refresh()
  return true
end

function M.toggle_lens()
  local on
  if vim.lsp.codelens.enable then
    on = not vim.lsp.codelens.is_enabled()
    vim.lsp.codelens.enable(on)
  else
    on = toggle_refreshing()
  end
  message.info(on and 'lenses are on.' or 'lenses are off.', on and '已显示类的进度。' or '已隐藏类的进度。')
end

return M
