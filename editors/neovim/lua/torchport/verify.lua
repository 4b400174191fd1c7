-- :Torchport verify runs the script beside its port, and marks the line where they part.
local message = require('torchport.message')
local server = require('torchport.server')

local M = {}

local SOURCE = 'torchport verify'
local FLAGS = {
  against = '--against',
  python = '--python',
  time_limit = '--time-limit',
  tolerance = '--tolerance',
  value_limit = '--value-limit',
}
M.flags = vim.tbl_values(FLAGS)
table.sort(M.flags)

local namespace = vim.api.nvim_create_namespace('torchport.verify')
local group = vim.api.nvim_create_augroup('torchport.verify', {})
local allowed = {} ---@type table<string, true> folders with interpreters, for this session
local job ---@type { process: vim.SystemObj, cancelled: boolean? }?

--- The values of each flag, the command's over the user's settings, and the script's arguments.
---@return table<string, any[]>? options nil after a warning
local function options_from(words)
  local typed, index = {}, 1
  while words[index] and words[index] ~= '--' do
    local flag, value = words[index]:match('^([^=]*)=?(.*)$')
    if value == '' then
      index, value = index + 1, words[index + 1]
    end
    if not value or not vim.list_contains(M.flags, flag) then
      local usage = 'verify [--FLAG VALUE] [-- ARGUMENTS]'
      return message.warn('"%s" does not fit: %s', '“%s”不符合用法：%s', flag, usage)
    end
    typed[flag], index = vim.list_extend(typed[flag] or {}, { value }), index + 1
  end
  local settings = vim.g.torchport_verify or {}
  typed['--'] = words[index] and vim.list_slice(words, index + 1) or settings.arguments or {}
  for key, flag in pairs(FLAGS) do
    local usual = settings[key]
    typed[flag] = typed[flag] or type(usual) == 'table' and usual or { usual }
  end
  -- In full, so that the question shows what would run.
  typed['--python'] = vim.tbl_map(function(python)
    local path = vim.fn.exepath((python:gsub('^~/', vim.fs.normalize('~') .. '/')))
    return path == '' and python or vim.fs.abspath(path)
  end, #typed['--python'] > 0 and typed['--python'] or { 'python3' })
  return typed
end

local function command_line(client, script, options, status)
  local program = type(client.config.cmd) == 'table' and client.config.cmd[1]
  local command = { program or server.find_program(), 'verify', '--format=json', '--progress' }
  local chosen = { '--target', status.target, '--style', status.style, '--lang', status.language }
  for _, flag in ipairs(M.flags) do
    for _, value in ipairs(options[flag]) do
      table.insert(chosen, flag .. '=' .. value)
    end
  end
  return vim.iter({ command, chosen, { script, '--' }, options['--'] }):flatten():totable()
end

local function mark(path, line, result, text)
  local buffer = vim.fn.bufadd(path)
  vim.fn.bufload(buffer)
  line = math.min(line, vim.api.nvim_buf_line_count(buffer))
  local code = vim.fn.getbufoneline(buffer, line)
  local diagnostic = { lnum = line - 1, col = #code:match('^%s*'), end_col = #code }
  local about = { source = SOURCE, code = result.verdict, message = text }
  vim.diagnostic.set(namespace, buffer, { vim.tbl_extend('error', diagnostic, about) })
  vim.api.nvim_create_autocmd('BufWritePost', {
    group = group,
    buffer = buffer,
    callback = function()
      vim.diagnostic.reset(namespace)
    end,
  })
  return { bufnr = buffer, lnum = line, col = diagnostic.col + 1, text = text }
end

local function show(result, script, folder)
  if result.verdict == 'aligned' then
    return message.info('aligned: %s', 'aligned：%s', result.message)
  elseif not result.verdict then
    return message.warn('%s', '%s', result.message)
  end
  local function absolute(path)
    return vim.startswith(path, '/') and path or vim.fs.joinpath(folder, path)
  end
  local text = vim.iter(result.remarks):fold(result.message, function(before, remark)
    return before .. '\n' .. remark.message
  end)
  local path = absolute(result.path or script)
  local items = { mark(path, result.line or 1, result, text) }
  if result.port_path then
    table.insert(items, mark(absolute(result.port_path), result.port_line, result, text))
  end
  if result.built_path then
    table.insert(items, {
      filename = absolute(result.built_path),
      lnum = result.built_line,
      text = message.text('Built here', '在此处创建'),
    })
  end
  vim.fn.setqflist({}, ' ', { title = SOURCE, items = items })
  local place = ('%s:%d'):format(vim.fs.basename(path), items[1].lnum)
  message.warn('%s at %s. :cc goes there.', '%s，位于 %s。用 :cc 跳转。', result.verdict, place)
end

local function start(command, script, folder)
  if job then
    return message.warn('a script is being verified. Cancel that first.', '已有脚本正在验证，请先取消。')
  end
  local complaints, unfinished, own = {}, '', {}
  local function read_errors(_, data)
    local lines = vim.split(unfinished .. (data or ''), '\n')
    unfinished = table.remove(lines)
    for _, line in ipairs(lines) do
      if vim.startswith(line, 'torchport: ') then
        table.insert(complaints, line:sub(#'torchport: ' + 1))
      elseif job == own and not own.cancelled and vim.fn.mode() == 'n' then
        message.progress('%s. ":Torchport cancel" stops it.', '%s。“:Torchport cancel”可取消。', line)
      end
    end
  end
  local function finish(done)
    job = nil
    if own.cancelled then
      message.info('cancelled.', '已取消。')
    elseif done.stdout == '' then
      message.warn('cannot verify: %s', '无法验证：%s', table.concat(complaints, '\n'))
    else
      show(vim.json.decode(done.stdout, { luanil = { object = true } }), script, folder)
    end
  end
  vim.diagnostic.reset(namespace)
  vim.api.nvim_clear_autocmds({ group = group })
  local options = { cwd = folder, stderr = vim.schedule_wrap(read_errors) }
  own.process = vim.system(command, options, vim.schedule_wrap(finish))
  job = own
  vim.api.nvim_create_autocmd('VimLeavePre', { group = group, callback = M.cancel })
  message.progress('verifying…', '正在验证…')
end

--- Neovim has no trusted workspaces, so the user is asked before a folder's code first runs.
local function when_allowed(folder, pythons, act)
  local shown = table.concat(pythons, ', ')
  local key = folder .. '\0' .. shown
  if allowed[key] then
    return act()
  end
  local yes, no = message.text('Run it', '运行'), message.text('Cancel', '取消')
  local prompt = message.text('Run the code in %s with %s?', '是否运行 %s 中的代码（使用 %s）？', folder, shown)
  vim.ui.select({ yes, no }, { prompt = prompt }, function(choice)
    if choice == yes then
      allowed[key] = true
      act()
    end
  end)
end

--- The runs read the files on disk.
local function unsaved_file()
  local unsaved = vim.iter(vim.fn.getbufinfo({ bufmodified = 1 })):find(function(info)
    return vim.bo[info.bufnr].filetype == 'python' and info.name ~= ''
  end)
  return unsaved and vim.fs.basename(unsaved.name)
end

function M.run(command)
  local script, folder, unsaved = vim.api.nvim_buf_get_name(0), vim.fn.getcwd(), unsaved_file()
  if unsaved or script == '' then
    return message.warn('write %s first.', '请先保存 %s。', unsaved or '[No Name]')
  end
  local options = options_from(command.words)
  local client = options and server.get_for_file()
  if not client then
    return
  end
  local project = server.root_of(0) or vim.fs.dirname(script)
  server.request(client, 'torchport/status', { uri = vim.uri_from_fname(script) }, function(status)
    when_allowed(project, options['--python'], function()
      start(command_line(client, script, options, status), script, folder)
    end)
  end)
end

--- The program ends both runs and their children before it exits.
---@return true? was_running
function M.cancel()
  if job then
    job.cancelled = true
    job.process:kill('sigterm')
    return true
  end
end

return M
