-- The server's question to the writer, in a scratch window whose keys answer it.
local M = {}

local namespace = vim.api.nvim_create_namespace('anon-lsp.card')
local HIGHLIGHTS = { here = 'Search', removed = 'DiffDelete', added = 'DiffAdd' }
-- As in a word diff, so that no colour is needed.
local BRACKETS = { removed = { '[-', '-]' }, added = { '{+', '+}' } }
local MAX_HEIGHT = 18

--- What is on show: its buffer, client, draft, card, unticked changes, and the change on each row.
local shown

local function unmark(state)
  if state and vim.api.nvim_buf_is_loaded(state.draft) then
    vim.api.nvim_buf_clear_namespace(state.draft, namespace, 0, -1)
  end
end

local function mark(range, scroll)
  unmark(shown)
  if type(range) ~= 'table' then
    return
  end
  local function place(position)
    local line = vim.api.nvim_buf_get_lines(shown.draft, position.line, position.line + 1, false)[1] or ''
    return { position.line, vim.str_byteindex(line, shown.client.offset_encoding, position.character, false) }
  end
  local start, window = place(range.start), vim.fn.win_findbuf(shown.draft)[1]
  vim.hl.range(shown.draft, namespace, 'Search', start, place(range['end']))
  if scroll and window then
    pcall(vim.api.nvim_win_set_cursor, window, { start[1] + 1, start[2] })
  end
end

local function send(state, answer)
  local params = { command = 'anon-lsp.decide', arguments = { state.uri, answer } }
  state.client:request('workspace/executeCommand', params, function(error)
    if error then
      vim.notify('anon-lsp: ' .. error.message, vim.log.levels.WARN)
    end
  end, state.draft)
end

local function choose(choice)
  local state = shown
  local answer = { card = state.card.id, choice = choice.name, without = vim.tbl_keys(state.without) }
  if choice.needs == 'model' then
    require('anon-lsp.models').add(function()
      send(state, answer)
    end)
  elseif choice.needs == '' then
    send(state, answer)
  else
    vim.ui.input({ prompt = choice.title .. ': ', default = choice.given }, function(given)
      -- The ShaDa file would keep it.
      if given and vim.fn.histget('input') == given then
        vim.fn.histdel('input', -1)
      end
      if given then
        send(state, vim.tbl_extend('force', answer, { given = given }))
      end
    end)
  end
end

local function draw()
  local card, buffer, lines, marks = shown.card, shown.buffer, {}, {}
  local function row(lead, pieces)
    for _, piece in ipairs(pieces or {}) do
      local brackets = BRACKETS[piece[2]] or { '', '' }
      local text = brackets[1] .. piece[1] .. brackets[2]
      table.insert(marks, { #lines, #lead, #lead + #text, HIGHLIGHTS[piece[2]] })
      lead = lead .. text
    end
    table.insert(lines, lead)
  end
  local title = card.heading == '' and card.standing or (card.heading .. ' · ' .. card.standing)
  table.insert(marks, { 0, 0, #title, 'Title' })
  row(title)
  if #card.sentence > 0 then
    row('    ', card.sentence)
  end
  for _, line in ipairs(card.lines) do
    row(line)
  end
  for _, map in ipairs(vim.api.nvim_buf_get_keymap(buffer, 'n')) do
    if #map.lhs == 1 and map.lhs ~= ' ' then
      vim.keymap.del('n', map.lhs, { buffer = buffer })
    end
  end
  local keys = {}
  for _, choice in ipairs(card.choices) do
    vim.keymap.set('n', choice.key, function()
      choose(choice)
    end, { buffer = buffer, nowait = true, desc = choice.title })
    table.insert(#choice.pieces > 0 and lines or keys, ('[%s] %s'):format(choice.key, choice.title))
    if #choice.pieces > 0 then
      row('    ', choice.pieces)
    end
  end
  if card.busy ~= '' then
    row(card.busy)
  end
  row(table.concat(keys, '  ') .. (#card.changes > 0 and '  [Space] Tick or untick' or ''))
  shown.first_change = #lines + 1
  for number, change in ipairs(card.changes) do
    row(shown.without[number - 1] and '[ ] ' or '[✓] ', change.pieces)
  end

  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for _, at in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, at[1], at[2], { end_col = at[3], hl_group = at[4] })
  end
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    local needed = math.min(vim.api.nvim_win_text_height(window, {}).all, MAX_HEIGHT)
    vim.api.nvim_win_set_height(window, math.max(needed, vim.api.nvim_win_get_height(window)))
  end
end

local function toggle()
  local number = vim.fn.line('.') - shown.first_change
  if number >= 0 then
    shown.without[number] = not shown.without[number] or nil
    draw()
    mark(shown.card.changes[number + 1].range, true)
  end
end

local function close()
  local state = shown
  shown = nil
  unmark(state)
  if state and vim.api.nvim_buf_is_valid(state.buffer) then
    vim.api.nvim_buf_delete(state.buffer, { force = true })
  end
end

local function open(client, uri)
  local buffer = vim.api.nvim_create_buf(false, true)
  shown = { buffer = buffer, client = client, uri = uri, draft = vim.uri_to_bufnr(uri) }
  vim.bo[buffer].bufhidden, vim.bo[buffer].filetype = 'wipe', 'anon-lsp'
  local window = vim.api.nvim_open_win(buffer, true, { split = 'below', win = -1, height = 6, style = 'minimal' })
  for _, option in ipairs({ 'wrap', 'linebreak', 'breakindent' }) do
    vim.wo[window][0][option] = true
  end
  vim.wo[window][0].winbar = ''
  for _, key in ipairs({ '<Space>', '<CR>' }) do
    vim.keymap.set('n', key, toggle, { buffer = buffer, nowait = true })
  end
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buffer,
    callback = function()
      if shown and shown.buffer == buffer then
        unmark(shown)
        send(shown, { card = 0, choice = 'close' })
        shown = nil
      end
    end,
  })
end

function M.receive(_, news, context)
  local is_shown = shown and shown.uri == news.uri
  if type(news.card) ~= 'table' then
    return is_shown and close() or nil
  elseif not is_shown and not news.asked then
    return
  elseif not is_shown then
    close()
    open(vim.lsp.get_client_by_id(context.client_id), news.uri)
  end
  if not shown.card or shown.card.id ~= news.card.id then
    shown.without = {}
  end
  shown.card = news.card
  vim.b[shown.buffer].anon_lsp_card = news.card
  draw()
  mark(news.card.range, news.asked and vim.api.nvim_get_current_buf() == shown.buffer)
end

--- For when the draft is no longer checked, or its server has died.
function M.close_for(draft)
  if shown and shown.draft == draft then
    close()
  end
end

return M
