local subcommands = vim.split('on off learn profile review fix rewrite model published allowed summary report forget', ' ')

vim.api.nvim_create_user_command('AnonLsp', function(call)
  local name = table.remove(call.fargs, 1) or 'on'
  if vim.fn.has('nvim-0.11') == 0 then
    vim.notify('anon-lsp: Neovim 0.11 or later is needed.', vim.log.levels.ERROR)
  elseif vim.list_contains(subcommands, name) then
    require('anon-lsp')[name](unpack(call.fargs))
  else
    vim.notify('anon-lsp: The commands are ' .. table.concat(subcommands, ', ') .. '.', vim.log.levels.ERROR)
  end
end, {
  nargs = '*',
  desc = 'See how much your writing style gives you away',
  complete = function(lead, line)
    if line:match('^%S+%s+learn%s') or line:match('^%S+%s+published%s') then
      return vim.tbl_map(vim.fn.fnameescape, vim.fn.getcompletion(lead, 'file'))
    end
    return vim.tbl_filter(function(name)
      return vim.startswith(name, lead)
    end, subcommands)
  end,
})
