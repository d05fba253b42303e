-- Adds the model that rewrites sentences. The server never connects, so this runs the program's own command.
local program = require('anon-lsp.program')

local M = {}

local function run(option, on_done)
  local complaint = ''
  local function on_stderr(_, text)
    for line in (text or ''):gmatch('[^\r\n]+') do
      if line:match('%d%%$') then
        vim.schedule(function()
          vim.api.nvim_echo({ { 'anon-lsp: ' .. line } }, false, {})
        end)
      else
        complaint = complaint .. line .. '\n'
      end
    end
  end
  local options = { text = true, stderr = on_stderr, env = { PYTHONUTF8 = '1' } }
  vim.system({ program.find(), 'models', 'add', option }, options, vim.schedule_wrap(function(result)
    if result.code == 0 then
      on_done(vim.trim(result.stdout))
    else
      vim.notify(vim.trim(complaint), vim.log.levels.ERROR)
    end
  end))
end

function M.add(on_added)
  if not program.find() then
    return vim.notify(program.missing(), vim.log.levels.ERROR)
  end
  run('--dry-run', function(size)
    vim.ui.select({ 'Add the model', 'Cancel' }, { prompt = (size:gsub('\n', ' ')) }, function(_, n)
      if n == 1 then
        run('--yes', function()
          vim.notify('anon-lsp: The model is added.')
          if on_added then
            on_added()
          end
        end)
      end
    end)
  end)
end

return M
