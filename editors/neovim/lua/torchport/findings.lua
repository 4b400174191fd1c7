-- The project's findings, in the quickfix list.
local message = require('torchport.message')
local server = require('torchport.server')

local M = {}

-- What needs a person comes first: a real project has a hundred safe findings for each of those.
local CLASSES = { 'none', 'review', 'safe' }
local TYPES = { 'E', 'W', 'I', 'N' }

M.filters = { 'file', unpack(CLASSES) }

--- What fills our list: whom to ask, what, and the classes to show.
local listing ---@type { id: integer, client: vim.lsp.Client, params: table, classes: string[] }?

---@return table<string, table[]> locations for each class
local function by_class(files)
  local classes = { none = {}, review = {}, safe = {} }
  for _, file in ipairs(files) do
    for _, found in ipairs(file.diagnostics) do
      local class = classes[vim.tbl_get(found, 'data', 'fix')] or classes.none
      table.insert(class, { uri = file.uri, range = found.range, diagnostic = found })
    end
  end
  return classes
end

local function items_of(found, source)
  local items = {}
  for _, class in ipairs(source.classes) do
    local encoding = source.client.offset_encoding
    vim.list_extend(items, vim.lsp.util.locations_to_items(found[class], encoding))
  end
  for _, item in ipairs(items) do
    local diagnostic = item.user_data.diagnostic
    item.text, item.type, item.user_data = diagnostic.message, TYPES[diagnostic.severity], nil
    -- The list prints a range in full, which leaves the message little room.
    item.end_lnum, item.end_col = nil, nil
  end
  return items
end

local function is_current()
  return listing ~= nil and listing.id == vim.fn.getqflist({ id = 0 }).id
end

local function show(source, title)
  server.request(source.client, 'torchport/findings', source.params, function(files)
    local found = by_class(files)
    vim.fn.setqflist({}, is_current() and 'r' or ' ', {
      title = title,
      items = items_of(found, source),
    })
    source.id, listing = vim.fn.getqflist({ id = 0 }).id, source
    vim.cmd('botright cwindow')
    if #files == 0 then
      return message.info('no findings.', '没有发现问题。')
    end
    message.info(
      '%d safe, %d to review, %d with no rewrite.',
      '%d 处可安全转写，%d 处需复核，%d 处无法自动转写。',
      #found.safe,
      #found.review,
      #found.none
    )
  end)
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
  local classes = vim.tbl_filter(function(class)
    return wanted[class]
  end, CLASSES)
  if client then
    show({
      client = client,
      params = wanted.file and { uri = vim.uri_from_bufnr(0) } or vim.empty_dict(),
      classes = #classes > 0 and classes or CLASSES,
    }, table.concat({ ':Torchport findings', unpack(command.words) }, ' '))
  end
end

--- Brings our list up to date after a port, without a word or a jump.
function M.refresh()
  local source = is_current() and not listing.client:is_stopped() and listing
  if source then
    server.request(source.client, 'torchport/findings', source.params, function(files)
      vim.fn.setqflist({}, 'r', { id = source.id, items = items_of(by_class(files), source) })
    end)
  end
end

return M
