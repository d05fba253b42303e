-- The risk of each buffer, and the window bar that keeps it in sight.
local M = {}

local WINBAR = "%{v:lua.require'anon-lsp'.status()}"

local function place_winbar(buffer)
  local wanted = vim.b[buffer].anon_lsp_status ~= nil and vim.g.anon_lsp_winbar ~= false
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    local present = vim.wo[window].winbar
    if present == '' or present == WINBAR then
      vim.wo[window][0].winbar = wanted and WINBAR or ''
    end
  end
end

local function set(buffer, status)
  vim.b[buffer].anon_lsp_status = status
  place_winbar(buffer)
  vim.api.nvim_exec_autocmds('User', { pattern = 'AnonLspStatus', data = { buf = buffer }, modeline = false })
  vim.cmd.redrawstatus({ bang = true })
end

function M.receive(_, status, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buffer in pairs(client and client.attached_buffers or {}) do
    if vim.uri_from_bufnr(buffer) == status.uri then
      set(buffer, status.on and status or nil)
    end
  end
end

local group = vim.api.nvim_create_augroup('anon-lsp', {})
vim.api.nvim_create_autocmd('BufWinEnter', {
  group = group,
  callback = function(event)
    place_winbar(event.buf)
  end,
})
-- Also when the server dies: an old figure must not stay on show.
vim.api.nvim_create_autocmd('LspDetach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'anon_lsp' then
      set(event.buf, nil)
      require('anon-lsp.card').close_for(event.buf)
    end
  end,
})
-- After :file, Neovim sends changes under the new name, of which it has not told the server.
local renamed = {}
vim.api.nvim_create_autocmd('BufFilePre', {
  group = group,
  callback = function(event)
    renamed[event.buf] = vim.lsp.get_clients({ name = 'anon_lsp', bufnr = event.buf })[1]
    if renamed[event.buf] then
      vim.lsp.buf_detach_client(event.buf, renamed[event.buf].id)
    end
  end,
})
vim.api.nvim_create_autocmd('BufFilePost', {
  group = group,
  callback = function(event)
    if renamed[event.buf] and vim.api.nvim_buf_get_name(event.buf) ~= '' then
      vim.lsp.buf_attach_client(event.buf, renamed[event.buf].id)
    end
    renamed[event.buf] = nil
  end,
})

return M
