-- The subcommands that port: a file or some lines, or the workspace with or without a preview.
local edits = require('torchport.edits')
local message = require('torchport.message')
local page = require('torchport.page')
local server = require('torchport.server')

local M = {}

local EXECUTE = 'workspace/executeCommand'
local PREVIEW = 'preview'

local job ---@type { client: vim.lsp.Client, id: integer, cancelled: boolean? }?
local previewed ---@type { client: vim.lsp.Client, id: any }?
local jobs_started = 0

--- Neovim drops the reply to a cancelled request, so its own table is what tells.
local function is_busy()
  return job ~= nil and not job.client:is_stopped() and job.client.requests[job.id] ~= nil
end

-- The edit may be on its way already when the user cancels.
function edits.is_unwanted(client_id)
  return is_busy() and job.cancelled == true and job.client.id == client_id
end

local function whole_lines(client, first, last)
  local width = vim.str_utfindex(vim.fn.getline(last), client.offset_encoding)
  return {
    start = { line = first - 1, character = 0 },
    ['end'] = { line = last - 1, character = width },
  }
end

function M.file(command)
  local client = server.get_for_file()
  if not client then
    return
  end
  local uri = vim.uri_from_bufnr(0)
  local params = { command = 'torchport.portFile', arguments = { uri } }
  if command.lines then
    params.command = 'torchport.portRange'
    params.arguments[2] = whole_lines(client, unpack(command.lines))
  end
  local buffer, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  server.request(client, EXECUTE, params, function()
    -- Where nothing could be ported, the server has said why.
    if not vim.api.nvim_buf_is_loaded(buffer) or vim.b[buffer].changedtick == tick then
      return
    end
    server.request(client, 'torchport/findings', { uri = uri }, function(files)
      local left = files[1] and #files[1].diagnostics or 0
      if left == 0 then
        message.info('ported. Nothing is left in this file.', '已迁移，本文件没有剩余问题。')
      else
        local count = message.findings(left)
        message.info('ported, with %s left in this file.', '已迁移，本文件还剩 %s。', count)
      end
    end)
  end)
end

local function show_progress(token)
  vim.api.nvim_create_autocmd('LspProgress', {
    group = vim.api.nvim_create_augroup('torchport.progress', {}),
    pattern = 'report',
    callback = function(event)
      local params = event.data.params
      if params.token == token and not job.cancelled and vim.fn.mode() == 'n' then
        message.progress(
          'porting, %d%%. ":Torchport cancel" stops it.',
          '正在迁移，%d%%。“:Torchport cancel”可取消。',
          params.value.percentage or 0
        )
      end
    end,
  })
end

local function start_job(client, command, arguments, use)
  if is_busy() then
    return message.warn(
      'a port is running. Wait, or use ":Torchport cancel".',
      '已有迁移在进行。请等待，或执行“:Torchport cancel”。'
    )
  end
  jobs_started = jobs_started + 1
  local token = 'torchport.nvim.' .. jobs_started
  local params = { command = command, arguments = arguments, workDoneToken = token }
  show_progress(token)
  job = { client = client, id = server.request(client, EXECUTE, params, use) }
end

--- Starts a job on the named folder, or else on the project.
local function start_on_folder(folder, command, use)
  local path = folder and vim.fs.normalize(vim.fs.abspath(folder), { expand_env = false })
  if path and vim.fn.isdirectory(path) == 0 then
    return message.warn('"%s" is not a folder.', '“%s”不是目录。', folder)
  end
  local client = server.get()
  if client and not path and not client.root_dir then
    message.warn(
      'this file is in no project. Name a folder, or :cd to one and restart.',
      '此文件不属于任何项目。请指定目录，或 :cd 到项目后执行 restart。'
    )
  elseif client then
    start_job(client, command, { path and vim.uri_from_fname(path) }, function(result)
      use(result, client)
    end)
  end
end

---@return string[]
local function skipped_lines(result)
  return vim.tbl_map(function(file)
    local name = vim.fn.fnamemodify(vim.uri_to_fname(file.uri), ':~:.')
    return message.text('Skipped %s: %s', '已跳过 %s：%s', name, file.reason)
  end, result.skipped)
end

-- Short enough for 80 columns: Neovim would stop at a longer line, and ask for Enter.
local function report(result)
  local headline = #result.files == 0 and message.text('nothing to port.', '没有可迁移的内容。')
    or message.text(
      'ported %s. Next: :Torchport save, or undo',
      '已迁移 %s。下一步：:Torchport save 或 undo',
      message.files(#result.files)
    )
  local say = #result.skipped > 0 and message.warn or message.info
  say('%s', '%s', table.concat({ headline, unpack(skipped_lines(result)) }, '\n'))
end

function M.workspace(command)
  start_on_folder(command.words[1], 'torchport.portWorkspace', report)
end

function M.preview(command)
  start_on_folder(command.words[1], 'torchport.previewWorkspace', function(result, client)
    previewed = nil
    page.close(PREVIEW)
    if #result.files == 0 then
      return report(result)
    end
    previewed = { client = client, id = result.id }
    page.open({
      name = PREVIEW,
      text = table.concat(vim.list_extend(skipped_lines(result), { result.diff }), '\n'),
      filetype = 'diff',
      opener = 'tab',
      title = message.text(
        'Ports %s in %s. ":Torchport apply" applies this, q closes it.',
        '将迁移 %s，涉及 %s。“:Torchport apply”应用，q 关闭。',
        message.findings(result.fixed),
        message.files(#result.files)
      ),
    })
    vim.api.nvim_echo({}, false, {})
  end)
end

function M.apply()
  if not previewed or previewed.client:is_stopped() then
    return message.warn('run ":Torchport preview" first.', '请先执行“:Torchport preview”。')
  end
  start_job(previewed.client, 'torchport.applyPreview', { previewed.id }, function(result)
    previewed = nil
    page.close(PREVIEW)
    report(result)
  end)
end

function M.cancel()
  if not is_busy() then
    return message.warn('no port is running.', '没有正在进行的迁移。')
  end
  job.cancelled = true
  job.client:cancel_request(job.id)
  message.info('cancelled.', '已取消。')
end

return M
