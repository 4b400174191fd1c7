-- Neovim's plugin managers look for a plugin at the top of a repository. Ours is in editors/neovim.
local checkout = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
vim.opt.runtimepath:prepend(vim.fn.escape(checkout, ',') .. '/editors/neovim')
dofile(checkout .. '/editors/neovim/plugin/torchport.lua')
