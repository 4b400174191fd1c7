-- Finds, starts and asks the language server.
local message = require('torchport.message')

local M = {}

local NAME = 'torchport'
local PATIENCE_MS = 30000

--- The torchport on PATH, or else the one that was built or installed with this plugin.
---@return string
function M.find_program()
  local this_file = vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2))
  local checkout = vim.fn.fnamemodify(this_file, ':h:h:h:h:h')
  local places = {
    NAME,
    vim.fs.joinpath(checkout, 'build', NAME),
    vim.fs.joinpath(vim.fs.dirname(checkout), 'bin', NAME),
  }
  return vim.iter(places):find(function(place)
    return vim.fn.executable(place) == 1
  end) or NAME
end

--- Why the server cannot start, if that is plain. Neovim only logs it.
---@return string?
function M.missing()
  local cmd = vim.lsp.config[NAME].cmd
  if type(cmd) == 'table' and vim.fn.executable(cmd[1]) == 0 then
    return message.text(
      'cannot run "%s". Put it on PATH, or run "make build" in the checkout.',
      '无法运行“%s”。请将其加入 PATH，或在源码目录执行 make build。',
      cmd[1]
    )
  end
end

---@return boolean missing
function M.warn_if_missing()
  local problem = M.missing()
  if problem then
    message.warn('%s', '%s', problem)
  end
  return problem ~= nil
end

--- A buffer's file, or the current folder for a buffer that is no file.
local function place_of(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  return vim.bo[buffer].buftype == '' and name ~= '' and name or vim.fn.getcwd()
end

--- The marked project, or else the current folder, unless that would survey the whole home.
---@param buffer integer
---@return string?
function M.root_of(buffer)
  local place, folder = place_of(buffer), vim.fs.normalize(vim.fn.getcwd())
  local marked = vim.fs.root(place, vim.lsp.config[NAME].root_markers)
  if not marked and vim.fs.relpath(folder, place) and not vim.fs.relpath(folder, '~') then
    return folder
  end
  return marked
end

---@return vim.lsp.Client[]
function M.running(buffer)
  return vim.tbl_filter(function(client)
    return not client:is_stopped()
  end, vim.lsp.get_clients({ name = NAME, bufnr = buffer }))
end

local function is_python_file(buffer)
  local options = vim.bo[buffer]
  return options.buftype == '' and vim.list_contains(vim.lsp.config[NAME].filetypes, options.ft)
end

--- Starts the server of a buffer's project, unless it runs already.
---@return vim.lsp.Client?
local function start(buffer)
  local config = vim.deepcopy(vim.lsp.config[NAME])
  local find_root = config.root_dir
  if type(find_root) == 'function' then
    config.root_dir = nil
    find_root(buffer, function(root)
      config.root_dir = root
    end)
  end
  local id = vim.lsp.start(config, { bufnr = buffer, attach = is_python_file(buffer) })
  return id and vim.lsp.get_client_by_id(id)
end

local last_used ---@type vim.lsp.Client?

--- The server for the current buffer, ready for requests. Says why if there is none.
---@return vim.lsp.Client?
function M.get()
  local buffer = vim.api.nvim_get_current_buf()
  local client = M.running(buffer)[1]
  -- A list or a page belongs to the project that it was opened from.
  if not client and vim.bo.buftype ~= '' and last_used and not last_used:is_stopped() then
    client = last_used
  end
  if not client and M.warn_if_missing() then
    return nil
  end
  client = client or start(buffer)
  vim.wait(PATIENCE_MS, function()
    return not client or client.initialized or client:is_stopped()
  end, 10)
  if not client or not client.initialized or client:is_stopped() then
    message.warn(
      'the server did not start. See :checkhealth torchport.',
      '语言服务器未能启动，请查看 :checkhealth torchport。'
    )
    return nil
  end
  last_used = client
  return client
end

--- As get(), for a command that needs the current buffer to be a Python file.
---@return vim.lsp.Client?
function M.get_for_file()
  if is_python_file(0) then
    return M.get()
  end
  message.warn('open a Python file first.', '请先打开一个 Python 文件。')
end

--- Calls `use` with the result, or shows the error.
---@param client vim.lsp.Client
---@return integer? id
function M.request(client, method, params, use)
  local _, id = client:request(method, params, function(failure, result)
    if not failure then
      use(result ~= vim.NIL and result or nil)
    elseif failure.code == vim.lsp.protocol.ErrorCodes.MethodNotFound then
      message.warn('the program is older than this plugin. Update it.', '程序比插件旧，请更新程序。')
    else
      message.warn('%s', '%s', failure.message)
    end
  end)
  return id
end

--- The result, or nil on any failure. For callers that cannot go on without it.
---@param client vim.lsp.Client
function M.ask(client, method, params)
  local reply = client:request_sync(method, params, PATIENCE_MS)
  return reply and reply.result
end

---@param client vim.lsp.Client
function M.learn_language(client)
  client:request('torchport/status', vim.empty_dict(), function(_, status)
    message.server_language = status and status.language
  end)
end

function M.restart()
  -- By force, since it may hang. It holds nothing that could be lost.
  for _, client in ipairs(vim.lsp.get_clients({ name = NAME })) do
    client:stop(true)
  end
  vim.wait(PATIENCE_MS, function()
    return #vim.lsp.get_clients({ name = NAME }) == 0
  end, 10)
  -- Neovim keeps what a stopped server said about files that are not open.
  for namespace, about in pairs(vim.diagnostic.get_namespaces()) do
    if about.name:find('.lsp.torchport.', 1, true) then
      vim.diagnostic.reset(namespace)
    end
  end
  -- This has the configuration read afresh, and so finds a program that was built meanwhile.
  vim.lsp.config(NAME, {})
  if M.warn_if_missing() then
    return
  end
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) and is_python_file(buffer) then
      start(buffer)
    end
  end
  message.info('restarted.', '已重启。')
end

return M
