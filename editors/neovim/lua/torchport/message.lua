-- The plugin's own messages, in the language that the server uses.
local M = {}

local function wants_chinese()
  local language = vim.tbl_get(vim.lsp.config.torchport, 'settings', 'torchport', 'language')
  if language == nil or language == 'auto' then
    language = vim.env.LC_ALL or vim.env.LC_MESSAGES or vim.env.LANG or 'en'
  end
  return vim.startswith(language:lower(), 'zh')
end

---@param english string a format for the remaining arguments
---@param chinese string
function M.warn(english, chinese, ...)
  local text = (wants_chinese() and chinese or english):format(...)
  vim.notify('torchport: ' .. text, vim.log.levels.WARN)
end

return M
