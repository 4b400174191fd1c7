if vim.g.loaded_torchport then
  return
end
vim.g.loaded_torchport = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('torchport needs Neovim 0.11 or later.', vim.log.levels.ERROR)
  return
end

local torchport = require('torchport')

vim.api.nvim_create_user_command('Torchport', function(command)
  torchport.run(vim.trim(command.args))
end, { nargs = 1, bar = true, complete = torchport.complete, desc = 'Port PyTorch code to Paddle' })

local group = vim.api.nvim_create_augroup('torchport', {})
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'python',
  once = true,
  callback = vim.schedule_wrap(torchport.warn_if_missing),
})
vim.api.nvim_create_autocmd('BufWritePost', {
  group = group,
  nested = true,
  callback = function(event)
    require('torchport.helpers').save_for(event.buf)
  end,
})

vim.lsp.enable('torchport')
