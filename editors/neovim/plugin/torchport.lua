if vim.g.loaded_torchport then
  return
end
vim.g.loaded_torchport = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('torchport needs Neovim 0.11 or later.', vim.log.levels.ERROR)
  return
end

vim.api.nvim_create_user_command('Torchport', function(command)
  require('torchport').run(command)
end, {
  nargs = '*',
  range = true,
  bar = true,
  complete = function(...)
    return require('torchport').complete(...)
  end,
  desc = 'Port PyTorch code to Paddle',
})

local group = vim.api.nvim_create_augroup('torchport', {})
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'python',
  once = true,
  callback = vim.schedule_wrap(function()
    require('torchport.server').warn_if_missing()
  end),
})
-- An on_attach in our configuration would displace the one that the user gives every server.
vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'torchport' and vim.fn.bufwinid(event.buf) ~= -1 then
      require('torchport.server').learn_language(client)
    end
  end,
})
vim.api.nvim_create_autocmd('BufWritePost', {
  group = group,
  nested = true,
  callback = function(event)
    if vim.bo[event.buf].filetype == 'python' then
      require('torchport.edits').save_helpers_of(event.buf)
    end
  end,
})

vim.lsp.enable('torchport')
