-- Applies the server's edits wholly or not at all, and saves or undoes them as one.
local findings = require('torchport.findings')
local message = require('torchport.message')

local M = {}

local HELPERS = 'torchport_helpers'
local MANY = 10

---@class torchport.Change
---@field buffer integer
---@field before integer the undo number to go back to
---@field after integer
---@field is_new boolean

local last = {} ---@type torchport.Change[]
local unsaved = {} ---@type table<integer, true>

--- While this returns true, edits are refused.
---@type fun(client_id: integer): boolean
M.is_unwanted = function()
  return false
end

local function name_of(buffer)
  return vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':~:.')
end

local function is_helper_module(buffer)
  return vim.fs.basename(vim.api.nvim_buf_get_name(buffer)) == HELPERS .. '.py'
end

--- Ends the buffer's undo step, which Neovim does not do for a hidden one, and gives its number.
local function close_undo_step(buffer)
  return vim.api.nvim_buf_call(buffer, function()
    vim.cmd('let &l:undolevels = &l:undolevels')
    return vim.fn.changenr()
  end)
end

--- Neovim itself compares only the first document's version.
---@return string? reason
local function obstacle(document)
  local buffer = vim.uri_to_bufnr(document.uri)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return nil
  end
  local version = document.version
  local is_modified = vim.bo[buffer].modified
  if type(version) ~= 'number' then
    return is_modified and message.text('%s is unsaved.', '%s 尚未保存。', name_of(buffer)) or nil
  end
  -- Version 0 is also what :saveas announces, whatever came before.
  if version ~= vim.lsp.util.buf_versions[buffer] and (version > 0 or is_modified) then
    return message.text('%s has changed meanwhile.', '%s 在此期间已被修改。', name_of(buffer))
  end
end

---@param changes torchport.Change[]
local function revert(changes)
  for _, change in ipairs(changes) do
    local path = vim.api.nvim_buf_get_name(change.buffer)
    if vim.fn.undotree(change.buffer).seq_cur ~= change.before then
      vim.api.nvim_buf_call(change.buffer, function()
        vim.cmd('silent undo ' .. change.before)
      end)
    end
    if change.is_new and not vim.uv.fs_stat(path) then
      vim.api.nvim_buf_delete(change.buffer, { force = true })
    end
    unsaved[change.buffer] = true
  end
end

local function apply_text_edits(text_edits, buffer, encoding)
  local was_empty = vim.deep_equal(vim.api.nvim_buf_get_lines(buffer, 0, 2, false), { '' })
  vim.lsp.util.apply_text_edits(text_edits, buffer, encoding)
  -- An empty buffer has one line, which is no part of its text.
  if was_empty and vim.api.nvim_buf_get_lines(buffer, -2, -1, false)[1] == '' then
    vim.api.nvim_buf_set_lines(buffer, -2, -1, false, {})
  end
end

--- Adds to `changes` before each step, so that a failure can be rolled back.
local function apply_steps(steps, encoding, changes)
  local created = {}
  for _, step in ipairs(steps) do
    if step.kind == 'create' then
      -- The file itself comes into being when its buffer is written.
      created[step.uri] = not vim.api.nvim_buf_is_loaded(vim.uri_to_bufnr(step.uri))
    else
      local uri = step.textDocument.uri
      local buffer = vim.uri_to_bufnr(uri)
      vim.fn.bufload(buffer)
      vim.bo[buffer].buflisted = true
      local change = { buffer = buffer, before = close_undo_step(buffer), is_new = created[uri] }
      table.insert(changes, change)
      apply_text_edits(step.edits, buffer, encoding)
      change.after = close_undo_step(buffer)
    end
  end
end

local function steps_of(edit)
  local steps = edit.documentChanges or {}
  for uri, text_edits in pairs(edit.changes or {}) do
    local buffer = vim.uri_to_bufnr(uri)
    -- This older form has no versions, and a buffer that the server knows must do.
    local is_known = #vim.lsp.get_clients({ name = 'torchport', bufnr = buffer }) > 0
    local version = is_known and vim.lsp.util.buf_versions[buffer] or nil
    table.insert(steps, { textDocument = { uri = uri, version = version }, edits = text_edits })
  end
  return steps
end

--- Answers workspace/applyEdit.
---@param edit lsp.WorkspaceEdit
---@return lsp.ApplyWorkspaceEditResult
function M.apply(edit, client_id)
  if M.is_unwanted(client_id) then
    return { applied = false, failureReason = message.text('cancelled', '已取消') }
  end
  local steps = steps_of(edit)
  for _, step in ipairs(steps) do
    local reason = step.textDocument and obstacle(step.textDocument)
    if reason then
      return { applied = false, failureReason = reason }
    end
  end
  if #steps > MANY then
    -- Loading each file takes a moment, in which Neovim does not respond.
    message.progress('changing %s…', '正在修改 %s…', message.files(#steps))
  end
  local changes, encoding = {}, vim.lsp.get_client_by_id(client_id).offset_encoding
  local applied, failure = pcall(apply_steps, steps, encoding, changes)
  if not applied then
    revert(changes)
    return { applied = false, failureReason = failure:match('E%d+: .*') or failure }
  end
  last = changes
  -- The server must have its answer before it is asked about the result.
  vim.schedule(findings.refresh)
  for _, change in ipairs(changes) do
    unsaved[change.buffer] = true
  end
  return { applied = true }
end

function M.undo()
  if #last == 0 then
    return message.warn('there is no port to undo.', '没有可撤销的迁移。')
  end
  for _, change in ipairs(last) do
    if not vim.api.nvim_buf_is_loaded(change.buffer) then
      return message.warn('not undone: a ported file is closed.', '未撤销：已迁移的文件已被关闭。')
    end
    local now = vim.fn.undotree(change.buffer).seq_cur
    if now ~= change.after and now ~= change.before then
      local name = name_of(change.buffer)
      return message.warn('not undone: %s has changed since.', '未撤销：%s 之后又有修改。', name)
    end
  end
  revert(last)
  message.info('undid the port in %s.', '已撤销 %s的迁移。', message.files(#last))
  last = {}
  findings.refresh()
end

---@return string? failure
local function write(buffer)
  local _, failure = pcall(vim.api.nvim_buf_call, buffer, function()
    vim.cmd('silent update')
  end)
  if vim.bo[buffer].modified then
    failure = tostring(failure)
    return name_of(buffer) .. ': ' .. (failure:match('E%d+: [^\n]*') or failure)
  end
end

--- Writes the buffers that ports have changed, and no others.
function M.save()
  local buffers = vim.tbl_filter(function(buffer)
    return vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].modified
  end, vim.tbl_keys(unsaved))
  -- Helper modules go first, since no file should import what is not on disk.
  table.sort(buffers, function(a, b)
    return is_helper_module(a) and not is_helper_module(b)
  end)
  local failures = {}
  for _, buffer in ipairs(buffers) do
    failures[#failures + 1] = write(buffer)
    if #failures > 0 and is_helper_module(buffer) then
      return message.warn('stopped at %s', '已停止：%s', failures[1])
    end
    unsaved[buffer] = vim.bo[buffer].modified or nil
  end
  local saved = message.files(#buffers - #failures)
  if #failures > 0 then
    local list = table.concat(failures, '\n')
    message.warn('saved %s, but not:\n%s', '已保存 %s，以下未能保存：\n%s', saved, list)
  else
    message.info('saved %s.', '已保存 %s。', saved)
  end
end

local function can_import(importer, helper_path)
  if not vim.fs.relpath(vim.fs.dirname(helper_path), vim.api.nvim_buf_get_name(importer)) then
    return false
  end
  return vim.iter(vim.api.nvim_buf_get_lines(importer, 0, -1, false)):any(function(line)
    return line:find(HELPERS, 1, true) ~= nil
  end)
end

--- Writes the helper module that a buffer imports. It is hidden, and easily left unsaved.
---@param written integer
function M.save_helpers_of(written)
  for _, buffer in ipairs(vim.fn.getbufinfo({ bufmodified = 1 })) do
    local is_helper = buffer.bufnr ~= written and is_helper_module(buffer.bufnr)
    local failure = is_helper and can_import(written, buffer.name) and write(buffer.bufnr)
    if failure then
      message.warn('could not save %s', '未能保存 %s', failure)
    end
  end
end

return M
