-- :Torchport and its subcommands.
local catalog = require('torchport.catalog')
local display = require('torchport.display')
local edits = require('torchport.edits')
local findings = require('torchport.findings')
local message = require('torchport.message')
local port = require('torchport.port')
local server = require('torchport.server')
local verify = require('torchport.verify')

local M = { find_program = server.find_program }

local function starting_with(prefix, words)
  return vim.tbl_filter(function(word)
    return vim.startswith(word, prefix)
  end, words)
end

local function paths(typed, kind)
  return vim.tbl_map(function(path)
    return vim.fn.escape(path, ' ')
  end, vim.fn.getcompletion((typed:gsub('\\ ', ' ')), kind))
end

local function folders(typed)
  return paths(typed, 'dir')
end

local function filters(typed)
  return starting_with(typed, findings.filters)
end

local function flags_or_files(typed)
  return vim.startswith(typed, '-') and starting_with(typed, verify.flags) or paths(typed, 'file')
end

local function cancel()
  if not verify.cancel() then
    port.cancel()
  end
end

---@class torchport.Subcommand
---@field run fun(command: { words: string[], lines: integer[]? })
---@field most number? how many words may follow
---@field complete? fun(typed: string): string[]

---@type table<string, torchport.Subcommand>
local subcommands = {
  apply = { run = port.apply },
  cancel = { run = cancel },
  explain = { run = catalog.explain, most = 1, complete = catalog.complete },
  findings = { run = findings.list, most = math.huge, complete = filters },
  hints = { run = display.toggle_hints },
  lens = { run = display.toggle_lens },
  port = { run = port.file },
  preview = { run = port.preview, most = 1, complete = folders },
  restart = { run = server.restart },
  save = { run = edits.save },
  search = { run = catalog.search, most = math.huge },
  undo = { run = edits.undo },
  verify = { run = verify.run, most = math.huge, complete = flags_or_files },
  workspace = { run = port.workspace, most = 1, complete = folders },
}

local names = vim.tbl_keys(subcommands)
table.sort(names)

---@param typed string the word being completed
---@param line string
---@param cursor integer
---@return string[]
function M.complete(typed, line, cursor)
  local name = line:sub(1, cursor):match('.*%f[%a]T%l*%s+(%l+)%s')
  if not name then
    return starting_with(typed, names)
  end
  local complete = vim.tbl_get(subcommands, name, 'complete')
  return complete and complete(typed) or {}
end

---@param command vim.api.keyset.create_user_command.command_args
function M.run(command)
  local name, words = command.fargs[1], vim.list_slice(command.fargs, 2)
  local subcommand = subcommands[name]
  if not name then
    vim.cmd.help(message.text(':Torchport@en', ':Torchport@cn'))
  elseif not subcommand then
    local choices = table.concat(names, ', ')
    message.warn('no subcommand "%s". Try: %s.', '没有子命令“%s”。可用：%s。', name, choices)
  elseif #words > (subcommand.most or 0) then
    message.warn('%s: unexpected "%s".', '%s：多余的参数“%s”。', name, words[#words])
  elseif command.range > 0 and name ~= 'port' then
    message.warn('%s takes no range.', '%s 不接受行范围。', name)
  else
    local lines = command.range > 0 and { command.line1, command.line2 } or nil
    subcommand.run({ words = words, lines = lines })
  end
end

return M
