local program = require('anon-lsp.program')

local M = {}

local function check_server()
  local path = program.find()
  if not path then
    return vim.health.error(program.missing())
  end
  local result = vim.system({ path, '--version' }, { text = true }):wait(30000)
  if result.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), path))
  else
    vim.health.error(path .. ' does not run.', vim.trim(result.stderr))
  end
end

local function check_drafts()
  local checked = false
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local status = vim.b[buffer].anon_lsp_status
    if status then
      checked = true
      local say = type(status.risk) == 'number' and vim.health.info or vim.health.warn
      say(('Buffer %d: %s. %s'):format(buffer, status.headline, status.reason or ''))
    end
  end
  if not checked then
    vim.health.info('No buffer is being checked. Run :AnonLsp in a draft.')
  end
end

local function check_traces()
  local traces = {
    { vim.o.swapfile, 'Swap files hold your draft.', ':set noswapfile' },
    { vim.o.undofile, 'Undo files hold every version of your draft.', ':set noundofile' },
    { vim.o.backup, 'Backup files hold your draft.', ':set nobackup' },
    { vim.o.shada ~= '' and vim.o.shadafile ~= 'NONE', 'The ShaDa file holds what you yank.', ':set shada=' },
    {
      vim.lsp.log.get_level() < vim.log.levels.WARN,
      'At this level the LSP log holds your draft.',
      ":lua vim.lsp.log.set_level('warn')",
    },
  }
  local clean = true
  for _, trace in ipairs(traces) do
    if trace[1] then
      clean = false
      vim.health.warn(trace[2], trace[3])
    end
  end
  if clean then
    vim.health.ok('Swap, undo, backup and ShaDa files are off, and the LSP log is quiet.')
  end
end

function M.check()
  vim.health.start('anon-lsp')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed.')
  end
  check_server()
  check_drafts()
  vim.health.start('What Neovim itself keeps of a draft')
  check_traces()
end

return M
