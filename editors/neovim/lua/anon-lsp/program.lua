-- Finds the server, in places that the folder being edited has no say in.
local M = {}

local windows = vim.fn.has('win32') == 1
local checkout = vim.fs.normalize(vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2)) .. '/../../../../..')

local function configured()
  local cmd = vim.lsp.config.anon_lsp.cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

---@return string? path
function M.find()
  if configured() then
    return vim.fn.executable(configured()) == 1 and configured() or nil
  end
  local folders = vim.split(vim.env.PATH or '', windows and ';' or ':')
  table.insert(folders, vim.fs.normalize('~/.local/bin'))
  if vim.uv.fs_stat(checkout .. '/anon_lsp') then
    table.insert(folders, checkout .. (windows and '/.venv/Scripts' or '/.venv/bin'))
  end
  for _, folder in ipairs(folders) do
    for _, suffix in ipairs(windows and { '.exe', '.cmd', '.bat' } or { '' }) do
      local path = vim.fs.joinpath(folder, 'anon-lsp' .. suffix)
      if vim.fn.isabsolutepath(folder) == 1 and vim.fn.executable(path) == 1 then
        return path
      end
    end
  end
end

function M.missing()
  return ('The program %s was not found. In the anon-lsp folder that you downloaded, run `pipx install .` '):format(
    configured() or 'anon-lsp'
  ) .. '(or `uv tool install .`), then try :AnonLsp again.'
end

return M
