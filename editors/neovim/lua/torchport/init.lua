local message = require('torchport.message')

local M = {}

--- The torchport on PATH, or else the one built in the checkout that holds this plugin.
---@return string
function M.find_program()
  if vim.fn.executable('torchport') == 0 then
    local this_file = vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2))
    local built = vim.fs.joinpath(vim.fn.fnamemodify(this_file, ':h:h:h:h:h'), 'build', 'torchport')
    if vim.fn.executable(built) == 1 then
      return built
    end
  end
  return 'torchport'
end

--- Neovim only logs a server that it cannot find.
---@return boolean missing
function M.warn_if_missing()
  local cmd = vim.lsp.config.torchport.cmd
  local missing = type(cmd) == 'table' and vim.fn.executable(cmd[1]) == 0
  if missing then
    message.warn(
      'cannot run "%s". Run "make build" in the checkout, or put it on PATH.',
      '无法运行“%s”。请在源码目录执行 make build，或将其加入 PATH。',
      cmd[1]
    )
  end
  return missing
end

local subcommands = {}

function subcommands.port()
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = 'torchport', bufnr = buffer })[1]
  if client then
    local arguments = { vim.uri_from_bufnr(buffer) }
    client:exec_cmd({ command = 'torchport.portFile', arguments = arguments }, { bufnr = buffer })
  elseif vim.bo[buffer].filetype ~= 'python' then
    message.warn('open a Python file to port it.', '请先打开要迁移的 Python 文件。')
  elseif not M.warn_if_missing() then
    message.warn(
      'the server is not running for this buffer. See :checkhealth vim.lsp.',
      '语言服务器未在此缓冲区运行，请查看 :checkhealth vim.lsp。'
    )
  end
end

---@param prefix string
---@return string[]
function M.complete(prefix)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, prefix)
  end, vim.tbl_keys(subcommands))
  table.sort(names)
  return names
end

---@param name string
function M.run(name)
  if subcommands[name] then
    subcommands[name]()
  else
    local choices = table.concat(M.complete(''), ', ')
    message.warn('no subcommand "%s". Try: %s.', '没有子命令“%s”。可用：%s。', name, choices)
  end
end

return M
