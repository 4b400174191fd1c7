-- The plugin's own messages, in the language that the server uses.
local M = {}

--- What the server last said it speaks, which torchport.json may have decided.
---@type string?
M.server_language = nil

local function wants_chinese()
  local setting = vim.tbl_get(vim.lsp.config.torchport, 'settings', 'torchport', 'language')
  local language = type(setting) == 'string' and setting ~= 'auto' and setting
    or M.server_language
    or vim.env.LC_ALL
    or vim.env.LC_MESSAGES
    or vim.env.LANG
    or 'en'
  return vim.startswith(language:lower(), 'zh')
end

---@param english string a format for the remaining arguments
---@param chinese string
---@return string
function M.text(english, chinese, ...)
  return (wants_chinese() and chinese or english):format(...)
end

---@param number integer
---@return string
function M.files(number)
  return M.text(number == 1 and '%d file' or '%d files', '%d 个文件', number)
end

---@param number integer
---@return string
function M.findings(number)
  return M.text(number == 1 and '%d finding' or '%d findings', '%d 处问题', number)
end

local function notify(level, ...)
  -- Without this, whatever is on the command line already makes Neovim ask for Enter.
  vim.cmd.redraw()
  vim.notify('torchport: ' .. M.text(...), level)
end

--- Shown on the command line only, until the next message.
function M.progress(...)
  vim.api.nvim_echo({ { 'torchport: ' .. M.text(...) } }, false, {})
  vim.cmd.redraw()
end

function M.info(...)
  notify(vim.log.levels.INFO, ...)
end

function M.warn(...)
  notify(vim.log.levels.WARN, ...)
end

return M
