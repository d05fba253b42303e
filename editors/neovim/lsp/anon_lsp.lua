local program = require('anon-lsp.program')
local status = require('anon-lsp.status')

---@type vim.lsp.Config
return {
  cmd = function(dispatchers)
    return vim.lsp.rpc.start({ assert(program.find()), 'serve', '--stdio' }, dispatchers)
  end,
  filetypes = {
    'markdown', 'markdown.mdx', 'mdx', 'text', 'tex', 'plaintex', 'typst', 'asciidoc', 'org', 'rst', 'html', 'mail',
    'gitcommit',
  },
  -- One server serves every draft: it looks for a project's settings from each draft's own folder.
  root_dir = function(_, start)
    if program.find() then
      start(nil)
    else
      vim.notify_once(program.missing(), vim.log.levels.ERROR)
    end
  end,
  init_options = { showsCards = true, learnHint = 'Run :AnonLsp learn FOLDER on a folder of your earlier writing.' },
  commands = { ['anon-lsp.allow'] = require('anon-lsp').list, ['anon-lsp.ignoreWord'] = require('anon-lsp').list },
  handlers = { ['anon-lsp/status'] = status.receive, ['anon-lsp/card'] = require('anon-lsp.card').receive },
}
