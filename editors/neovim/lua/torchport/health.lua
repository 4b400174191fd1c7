-- :checkhealth torchport
local health = vim.health
local server = require('torchport.server')
local text = require('torchport.message').text

local M = {}

local function check_program()
  health.start(text('The program', '程序'))
  local cmd, problem = vim.lsp.config.torchport.cmd, server.missing()
  if problem then
    return health.error(problem, ':help torchport-install')
  elseif type(cmd) ~= 'table' then
    return health.info(text('A function of yours starts it.', '由自定义函数启动。'))
  end
  local path = vim.fn.exepath(cmd[1])
  local ran, result = pcall(function()
    return vim.system({ path, '--version' }, { text = true }):wait(30000)
  end)
  if ran and result.code == 0 then
    health.ok(('%s: %s'):format(vim.trim(result.stdout), path))
  else
    local reason = vim.trim(ran and result.stderr or tostring(result))
    health.error(text('%s does not run: %s', '%s 无法运行：%s', path, reason))
  end
end

local function check_server(client)
  local project = client.root_dir or text('files outside any project', '不属于项目的文件')
  local status = server.ask(client, 'torchport/status', vim.empty_dict())
  if not status then
    return health.error(
      text('The server for %s gives no status.', '%s 的服务器没有返回状态。', project),
      text('Update the program, then run :Torchport restart', '请更新程序，再执行 :Torchport restart')
    )
  end
  health.ok(text('Running for %s', '正在为 %s 运行', project))
  local values = { status.targetTitle, status.style, status.language }
  health.info(text('Target %s, style %s, language %s', '目标 %s，风格 %s，语言 %s', unpack(values)))
  local file = type(status.settingsFile) == 'string' and status.settingsFile
  health.info(text('Settings file: %s', '设置文件：%s', file or text('none', '无')))
end

--- The same server under a second name, as a hand-written configuration would start it.
local function check_for_doubles()
  for _, client in ipairs(vim.lsp.get_clients()) do
    if client.name ~= 'torchport' and vim.tbl_get(client, 'server_info', 'name') == 'torchport' then
      health.warn(
        text('"%s" is torchport too: findings show twice.', '“%s”也是 torchport，问题会重复。', client.name),
        text('Remove that configuration.', '请删除该配置。')
      )
    end
  end
end

function M.check()
  check_program()
  health.start(text('Servers', '服务器'))
  local clients = server.running()
  if #clients == 0 then
    health.info(text('None is running. One starts with a Python file.', '尚未运行，打开 Python 文件时启动。'))
  end
  vim.iter(clients):each(check_server)
  check_for_doubles()
  health.info(text('Log: %s', '日志：%s', vim.lsp.log.get_filename()))
end

return M
