-- Looks things up in the mapping table.
local message = require('torchport.message')
local page = require('torchport.page')
local server = require('torchport.server')

local M = {}

local SEARCH = 'torchport/search'
local MENU_LENGTH, COMPLETIONS = 15, 200

local function names_of(matches)
  return vim.tbl_map(function(match)
    return match.api
  end, matches)
end

---@param typed string
---@return string[]
function M.complete(typed)
  local client = server.get()
  local params = { query = typed == '' and 'torch.' or typed, limit = COMPLETIONS }
  local names = names_of(client and server.ask(client, SEARCH, params) or {})
  -- A search also finds what is merely near, which would replace a correct start.
  local continued = vim.tbl_filter(function(name)
    return ('.' .. name):find('%.' .. vim.pesc(typed) .. '[^.]*$') ~= nil
  end, names)
  return #continued > 0 and continued or names
end

local function offer(client, query, prompt, use)
  server.request(client, SEARCH, { query = query, limit = MENU_LENGTH }, function(matches)
    if #matches == 0 then
      return message.warn('no API matches "%s".', '没有与“%s”匹配的 API。', query)
    end
    vim.ui.select(matches, {
      prompt = prompt,
      kind = 'torchport.api',
      format_item = function(match)
        local target = type(match.to) == 'string' and ' → ' .. match.to or ''
        return ('%s%s  [%s]'):format(match.api, target, match.category)
      end,
    }, function(match)
      if match then
        use(client, match.api)
      end
    end)
  end)
end

local function explain(client, api)
  server.request(client, 'torchport/explain', { api = api }, function(content)
    if not content then
      local prompt = message.text('No API is named "%s". Nearest:', '没有“%s”。最接近的是：', api)
      return offer(client, api, prompt, explain)
    end
    page.open({
      name = 'explain',
      text = content.value,
      filetype = content.kind == 'markdown' and 'markdown' or 'text',
      opener = 'botright',
      title = message.text('%s  (q closes)', '%s（q 关闭）', api),
    })
    vim.cmd.resize(math.min(vim.fn.line('$') + 1, math.floor(vim.o.lines * 2 / 3)))
  end)
end

--- The dotted name under the cursor.
local function name_at_cursor()
  local line, column = vim.api.nvim_get_current_line(), vim.fn.col('.')
  return line:sub(1, column - 1):match('[%w_.]*$') .. line:match('^[%w_]*', column)
end

function M.explain(command)
  local client = server.get()
  if not client then
    return
  end
  -- A finding knows what `x.view` or an alias stands for.
  local line, column = vim.fn.line('.') - 1, vim.fn.col('.') - 1
  local innermost = vim.iter(vim.diagnostic.get(0, { lnum = line })):rfind(function(found)
    local has_begun = found.lnum < line or found.col <= column
    local has_ended = found.end_lnum == line and found.end_col <= column
    return found.source == 'torchport' and has_begun and not has_ended
  end)
  local known = innermost and vim.tbl_get(innermost, 'user_data', 'lsp', 'data', 'api')
  local api = command.words[1] or type(known) == 'string' and known or name_at_cursor()
  if api == '' then
    return message.warn('name an API, such as nn.Linear.', '请指定 API，例如 nn.Linear。')
  end
  explain(client, api)
end

function M.search(command)
  if #command.words == 0 then
    return message.warn('say what to search for, such as "norm".', '请输入要搜索的内容，例如 norm。')
  end
  local client = server.get()
  if client then
    local prompt = message.text('Explain which API?', '查看哪个 API？')
    offer(client, table.concat(command.words, ' '), prompt, explain)
  end
end

return M
