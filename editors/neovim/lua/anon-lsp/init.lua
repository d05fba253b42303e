local program = require('anon-lsp.program')

local M = {}

local function complain(message)
  vim.notify('anon-lsp: ' .. message, vim.log.levels.ERROR)
end

local function attached_client()
  return vim.lsp.get_clients({ name = 'anon_lsp', bufnr = 0, _uninitialized = true })[1]
end

---@param attach boolean
local function start(attach)
  if not program.find() then
    return complain(program.missing())
  end
  local config = vim.tbl_extend('force', {}, vim.lsp.config.anon_lsp)
  config.root_dir = nil
  local id = vim.lsp.start(config, { attach = attach })
  local client = id and vim.lsp.get_client_by_id(id)
  vim.wait(60000, function()
    return not client or client.initialized or client:is_stopped()
  end)
  if client and client.initialized then
    return client
  end
  complain('The server did not start. :checkhealth anon-lsp may say why.')
end

local function execute(client, command, arguments, on_result)
  if not client then
    return
  end
  local params = { command = 'anon-lsp.' .. command, arguments = arguments }
  client:request('workspace/executeCommand', params, function(error, result)
    if error then
      complain(error.message)
    elseif on_result then
      on_result(result)
    end
  end, 0)
end

local function execute_on_draft(command, on_result, more)
  local client = attached_client()
  if not client then
    return complain('This buffer is not being checked. Turn it on with :AnonLsp.')
  end
  execute(client, command, { vim.uri_from_bufnr(0), more }, on_result)
end

--- For 'statusline'. Empty where the buffer is not being checked.
function M.status()
  local status = vim.b.anon_lsp_status
  return status and ('anon-lsp · ' .. status.headline) or ''
end

function M.on()
  -- Neovim's client cannot tell buffers apart that have no name.
  if vim.api.nvim_buf_get_name(0) == '' then
    return complain('Give this buffer a name first, as with :file draft.md. It need not be saved.')
  end
  if attached_client() or start(true) then
    execute_on_draft('turnOn')
  end
end

function M.off()
  local client = attached_client()
  if client then
    vim.lsp.buf_detach_client(0, client.id)
  end
end

function M.learn(...)
  local typed = { ... }
  if #typed == 0 then
    return vim.ui.input({ prompt = 'Folder of your earlier writing: ', completion = 'file' }, function(folder)
      if folder and folder ~= '' then
        M.learn(folder)
      end
    end)
  end
  if typed[1] == '--undo' then
    return execute(start(false), 'undoLearn', {})
  end
  local arguments, options = {}, {}
  for _, word in ipairs(typed) do
    local option, value = word:match('^%-%-(%a+)=(.+)')
    if word == '--no-others' then
      options.keepOthers = false
    elseif option == 'me' then
      options.me = vim.list_extend(options.me or {}, { value })
    elseif option then
      options[option] = vim.fs.abspath(value)
    else
      table.insert(arguments, vim.fs.abspath(word))
    end
  end
  vim.notify('anon-lsp: Learning how you write…')
  execute(start(false), 'learn', vim.list_extend(arguments, { next(options) and options or nil }), function(result)
    if result.replaced then
      vim.notify('anon-lsp: Your profile was replaced. :AnonLsp learn --undo brings the last one back.')
    end
  end)
end

function M.review()
  execute_on_draft('review')
end

function M.fix()
  execute_on_draft('fixAll')
end

function M.rewrite()
  local client = attached_client()
  execute_on_draft('rewrite', nil, client and vim.lsp.util.make_position_params(0, client.offset_encoding).position)
end

function M.model()
  require('anon-lsp.models').add()
end

function M.published(path)
  if not path then
    return complain('Name a file or folder of earlier posts. :AnonLsp allowed lists them, and takes one back.')
  end
  execute(start(false), 'published', { vim.fs.abspath(path) })
end

function M.profile()
  execute(start(false), 'stored', {}, function(stored)
    local profile = stored.profile
    vim.notify(type(profile) == 'table' and (profile.writer .. ' ' .. profile.lineup) or 'There is no profile.')
  end)
end

--- The code actions that allow a leak or ignore a word.
function M.list(command)
  execute(attached_client(), command.command:match('[^.]+$'), command.arguments, function()
    vim.notify('anon-lsp: That now holds in every draft. :AnonLsp allowed takes it back.')
  end)
end

function M.allowed()
  local client = start(false)
  execute(client, 'stored', {}, function(stored)
    if #stored.lists == 0 then
      return vim.notify('anon-lsp: Nothing is allowed or ignored.')
    end
    local function describe(entry)
      return entry.label .. ': ' .. entry.text
    end
    vim.ui.select(stored.lists, { prompt = 'Take off the list:', format_item = describe }, function(entry)
      if entry then
        execute(client, 'unlist', { entry.key, entry.text })
      end
    end)
  end)
end

--- A window in memory only: location lists are not saved in the ShaDa file.
function M.summary()
  local buffer, window, client = vim.api.nvim_get_current_buf(), vim.api.nvim_get_current_win(), attached_client()
  execute_on_draft('summary', function(summary)
    local items = vim.tbl_map(function(line)
      return { text = line }
    end, summary.lines)
    local places = vim.list_extend(summary.leakFindings or {}, summary.detailFindings or {})
    for _, place in ipairs(vim.list_extend(places, summary.sentences or {})) do
      local start_at = place.range.start
      local line = vim.api.nvim_buf_get_lines(buffer, start_at.line, start_at.line + 1, false)[1] or ''
      local column = vim.str_byteindex(line, client.offset_encoding, start_at.character, false)
      table.insert(items, { bufnr = buffer, lnum = start_at.line + 1, col = column + 1, text = place.advice })
    end
    if vim.api.nvim_win_is_valid(window) then
      vim.fn.setloclist(window, {}, ' ', { title = 'anon-lsp', items = items })
      vim.api.nvim_set_current_win(window)
      vim.cmd.lopen()
    end
  end)
end

function M.report()
  execute_on_draft('openReport')
end

function M.forget()
  vim.ui.select({ 'Keep them', 'Delete them' }, { prompt = 'Your profile, settings, report and models:' }, function(_, n)
    if n == 2 then
      execute(start(false), 'forget', {})
    end
  end)
end

return M
