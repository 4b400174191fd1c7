-- The project's findings, in the quickfix list.
local message = require('torchport.message')
local server = require('torchport.server')

local M = {}

local CLASSES = { 'safe', 'review', 'none' }
local TYPES = { 'E', 'W', 'I', 'N' }

M.filters = { 'file', unpack(CLASSES) }

local function class_of(diagnostic)
  return vim.tbl_get(diagnostic, 'data', 'fix') or 'none'
end

local function show(locations, counts, encoding, title)
  local items = vim.lsp.util.locations_to_items(locations, encoding)
  for _, item in ipairs(items) do
    local diagnostic = item.user_data.diagnostic
    item.text, item.type, item.user_data = diagnostic.message, TYPES[diagnostic.severity], nil
    -- The list prints a range in full, which leaves the message little room.
    item.end_lnum, item.end_col = nil, nil
  end
  local is_ours = vim.startswith(vim.fn.getqflist({ title = 0 }).title, ':Torchport')
  if #items > 0 or is_ours then
    vim.fn.setqflist({}, is_ours and 'r' or ' ', { title = title, items = items })
    vim.cmd('botright cwindow')
  end
  if counts.safe + counts.review + counts.none == 0 then
    return message.info('no findings.', '没有发现问题。')
  end
  message.info(
    '%d safe, %d to review, %d with no rewrite.',
    '%d 处可安全改写，%d 处需复核，%d 处无法改写。',
    counts.safe,
    counts.review,
    counts.none
  )
end

function M.list(command)
  local wanted = {}
  for _, word in ipairs(command.words) do
    if not vim.list_contains(M.filters, word) then
      local choices = table.concat(M.filters, ', ')
      return message.warn('no filter "%s". Try: %s.', '没有筛选条件“%s”。可用：%s。', word, choices)
    end
    wanted[word] = true
  end
  local client = (wanted.file and server.get_for_file or server.get)()
  if not client then
    return
  end
  local wants_all = not (wanted.safe or wanted.review or wanted.none)
  local params = wanted.file and { uri = vim.uri_from_bufnr(0) } or vim.empty_dict()
  server.request(client, 'torchport/findings', params, function(files)
    local locations, counts = {}, { safe = 0, review = 0, none = 0 }
    for _, file in ipairs(files) do
      for _, found in ipairs(file.diagnostics) do
        local class = class_of(found)
        counts[class] = counts[class] + 1
        if wants_all or wanted[class] then
          table.insert(locations, { uri = file.uri, range = found.range, diagnostic = found })
        end
      end
    end
    local title = table.concat({ ':Torchport findings', unpack(command.words) }, ' ')
    show(locations, counts, client.offset_encoding, title)
  end)
end

return M
