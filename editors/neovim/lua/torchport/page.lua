-- A read-only window of text.
local M = {}

local function address(name)
  return 'torchport://' .. name
end

---@param name string
function M.close(name)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_get_name(buffer) == address(name) then
      vim.api.nvim_buf_delete(buffer, { force = true })
    end
  end
end

--- Replaces the page of that name.
---@param page { name: string, text: string, filetype: string, opener: string, title: string }
function M.open(page)
  M.close(page.name)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buffer, address(page.name))
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(page.text:gsub('\n$', ''), '\r?\n'))
  vim.cmd(('%s sbuffer %d'):format(page.opener, buffer))
  vim.bo.bufhidden, vim.bo.modifiable, vim.bo.modified = 'wipe', false, false
  vim.bo.filetype = page.filetype
  if page.filetype == 'markdown' then
    vim.treesitter.start() -- hides the markup, as in a hover
  end
  local window = vim.wo[0][0]
  window.winbar = page.title:gsub('%%', '%%%%')
  window.number, window.relativenumber, window.spell = false, false, false
  window.linebreak, window.conceallevel, window.concealcursor = true, 2, 'n'
  vim.keymap.set('n', 'q', '<Cmd>bwipeout<CR>', { buffer = buffer, nowait = true })
end

return M
