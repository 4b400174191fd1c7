-- A port edits the helper module in a hidden buffer, where it is easily left unsaved.
local M = {}

local MODULE = 'torchport_helpers'

---@param importer integer
---@param helper_path string
---@return boolean
local function can_import(importer, helper_path)
  if not vim.fs.relpath(vim.fs.dirname(helper_path), vim.api.nvim_buf_get_name(importer)) then
    return false
  end
  return vim.iter(vim.api.nvim_buf_get_lines(importer, 0, -1, false)):any(function(line)
    return line:find(MODULE, 1, true) ~= nil
  end)
end

--- Writes the unsaved helper module that a buffer imports.
---@param written integer
function M.save_for(written)
  for _, buffer in ipairs(vim.fn.getbufinfo({ bufmodified = 1 })) do
    local is_helper = buffer.bufnr ~= written and vim.fs.basename(buffer.name) == MODULE .. '.py'
    if is_helper and can_import(written, buffer.name) then
      vim.api.nvim_buf_call(buffer.bufnr, function()
        vim.cmd('silent update')
      end)
    end
  end
end

return M
