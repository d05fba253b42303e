-- Acts as a writer would, and writes what it saw as JSON. test_terminal_editors.py judges that.
local given = vim.json.decode(vim.env.SITTING)
local seen = { messages = {} }

vim.notify = function(message)
  table.insert(seen.messages, message)
end
vim.lsp.handlers['window/showMessage'] = function(_, params)
  vim.notify(params.message)
end

local function await(what, condition)
  assert(vim.wait(180000, condition, 20), ('No %s. Messages: %s'):format(what, vim.inspect(seen.messages)))
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), '\n') .. '\n'
end

local function settle(act)
  local before = vim.b.anon_lsp_status
  act()
  await('new status', function()
    local status = vim.b.anon_lsp_status
    return status and status.settled and not vim.deep_equal(status, before)
  end)
  -- Typed commands end an undo step. A script has to do that itself.
  vim.o.undolevels = vim.o.undolevels
  return vim.b.anon_lsp_status
end

local function underlined()
  local found = {}
  for _, d in ipairs(vim.diagnostic.get(0)) do
    if d.code ~= 'risk' then
      table.insert(found, table.concat(vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {}), '\n'))
    end
  end
  return found
end

local function hover()
  vim.lsp.buf.hover()
  await('hover', function()
    return vim.b.lsp_floating_preview
  end)
  local window = vim.b.lsp_floating_preview
  local shown = text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return shown
end

local function first_action(choose)
  vim.ui.select = function(items, _, on_choice)
    choose(function()
      on_choice(items[1])
    end)
  end
  vim.lsp.buf.code_action()
end

local function card_after(act)
  local before = vim.b.anon_lsp_card
  act()
  await('card', function()
    local card = vim.b.anon_lsp_card
    return card and card.busy == '' and card.id ~= (before and before.id)
  end)
  return vim.b.anon_lsp_card
end

local function press(key)
  return card_after(function()
    vim.api.nvim_feedkeys(key, 'x', false)
  end)
end

local function leave_card(key)
  vim.api.nvim_feedkeys(key, 'x', false)
  await('draft', function()
    return vim.bo.filetype ~= 'anon-lsp'
  end)
end

local function review()
  local draft = vim.api.nvim_get_current_buf()
  local function begin()
    return card_after(function()
      vim.cmd.AnonLsp('review')
    end)
  end
  local card = begin()
  while not vim.startswith(card.heading, 'Small edit') do
    card = press('n')
  end
  seen.card = text()
  seen.refused = card.range
  seen.accepted = press('n').range
  press('y')
  seen.after_accepting = text(draft)
  press('u')
  seen.after_undoing = text(draft)
  leave_card('q')
  seen.first_on_return = begin().range
  leave_card('q')
end

local function sitting()
  seen.no_profile = settle(vim.cmd.AnonLsp).reason
  seen.risk = settle(function()
    vim.cmd.AnonLsp('learn', given.samples)
  end).risk
  seen.in_sight = vim.api.nvim_eval_statusline(vim.wo.winbar, { use_winbar = true }).str
  seen.underlined = underlined()

  local before = vim.fn.strcharpart(text(), 0, given.offset)
  vim.cmd(('goto %d'):format(#before + 1))
  seen.hover = hover()

  -- The buffer changes while the menu is open, at version 0, where Neovim itself would not notice.
  settle(function()
    first_action(function(pick)
      vim.api.nvim_buf_set_lines(0, 0, 0, false, { 'A stray \r in a new line.' })
      pick()
    end)
  end)
  seen.after_stale_fix = text()
  settle(function()
    vim.api.nvim_buf_set_lines(0, 0, 1, false, {})
  end)

  settle(function()
    first_action(function(pick)
      pick()
    end)
  end)
  seen.one_fixed = text()
  local fixed_draft = vim.api.nvim_get_current_buf()
  card_after(function()
    vim.cmd.AnonLsp('fix')
  end)
  seen.previewed = text(fixed_draft)
  leave_card('y')
  await('lower risk', function()
    return vim.b.anon_lsp_status.settled and vim.b.anon_lsp_status.version == vim.lsp.util.buf_versions[fixed_draft]
  end)
  vim.o.undolevels = vim.o.undolevels
  seen.risk_when_fixed = vim.b.anon_lsp_status.risk
  seen.all_fixed = text()
  settle(vim.cmd.undo)
  seen.undone = text()

  vim.cmd.AnonLsp('summary')
  await('summary', function()
    return vim.bo.buftype == 'quickfix'
  end)
  seen.summary = text()
  vim.cmd.lclose()

  vim.cmd.split('other.md')
  seen.other_is_checked = #vim.lsp.get_clients({ bufnr = 0 }) > 0
  settle(function()
    vim.lsp.enable('anon_lsp')
  end)
  vim.cmd.close()

  -- Turning it off forgets the decisions, so the review begins afresh.
  vim.cmd.AnonLsp('off')
  settle(vim.cmd.AnonLsp)
  review()

  vim.cmd.file('renamed.md')
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { 'Three more words.' })
  vim.wait(60000, function()
    return (vim.b.anon_lsp_status or {}).words == 3
  end, 20)
  seen.words_after_renaming = vim.b.anon_lsp_status.words

  vim.cmd.AnonLsp('off')
  seen.underlined_when_off = underlined()
  seen.in_sight_when_off = vim.wo.winbar
end

vim.cmd.runtime('plugin/anon-lsp.lua')
vim.cmd.edit('draft.md')
if given.samples then
  sitting()
else
  vim.cmd.AnonLsp()
end
vim.cmd.checkhealth('anon-lsp')
await('health report', function()
  return text():find('What Neovim itself keeps') ~= nil
end)
seen.health = text()
vim.cmd.helptags(given.plugin .. '/doc')
vim.cmd.help(':AnonLsp')
seen.help = vim.api.nvim_get_current_line()
vim.fn.writefile({ vim.json.encode(seen) }, given.output)
