-- This drives "vidx lsp" from Neovim, after the setup of docs/editors.md. It prints a line for each thing that it sees.

local function wait(what, condition)
  assert(vim.wait(60000, condition, 20), 'waited in vain for ' .. what)
end

local function say(...)
  io.stdout:write(table.concat({ ... }, ' '), '\n')
end

local function go_to(file, pattern)
  vim.cmd('hide edit ' .. file)
  wait('the server', function() return #vim.lsp.get_clients({ bufnr = 0, name = 'vidx' }) == 1 end)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern .. ' is not in ' .. file)
end

-- Neovim has turned each item's position into a column of bytes, at which the name has to start.
local function say_items(what, items)
  for _, item in ipairs(items) do
    local path = vim.fs.basename(item.filename or vim.fn.bufname(item.bufnr))
    say(what, path .. ':' .. item.lnum .. ':' .. item.col, item.text)
  end
end

local function list(what, ask)
  local items
  ask({ on_list = function(found) items = found.items end })
  wait(what, function() return items ~= nil end)
  say_items(what, items)
end

local function jump()
  local from = vim.api.nvim_get_current_buf()
  vim.lsp.buf.definition()
  wait('the jump', function() return vim.api.nvim_get_current_buf() ~= from end)
  say('jumped to', vim.fn.expand('%:t') .. ':' .. vim.fn.line('.'), vim.fn.getline('.'):sub(vim.fn.col('.')))
end

local function calls(what, ask)
  vim.fn.setqflist({})
  ask()
  wait(what, function() return #vim.fn.getqflist() > 0 end)
  vim.cmd('cclose')
  for _, item in ipairs(vim.fn.getqflist()) do
    say(what, item.text)
  end
end

local progress = {}
vim.api.nvim_create_autocmd('LspProgress', { callback = function(event) progress[event.data.params.value.kind] = true end })

go_to('pay.py', 'total')
wait('the first index', function() return progress['begin'] and progress['end'] end)
jump()
list('reference', function(options) vim.lsp.buf.references({ includeDeclaration = false }, options) end)
list('implementation', vim.lsp.buf.implementation)
list('symbol', vim.lsp.buf.document_symbol)
list('found', function(options) vim.lsp.buf.workspace_symbol('gift', options) end)
calls('caller', vim.lsp.buf.incoming_calls)
go_to('pay.py', 'pay')
calls('callee', vim.lsp.buf.outgoing_calls)

go_to('pay.py', 'total')
vim.lsp.buf.hover()
wait('the hover', function() return vim.b.lsp_floating_preview ~= nil end)
local hover = vim.b.lsp_floating_preview
local shown = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(hover), 0, -1, true)
say('hover', unpack(vim.tbl_filter(function(line) return line:match('^%w') end, shown)))
vim.api.nvim_win_close(hover, true)

go_to('cart.py', 'total')
vim.api.nvim_buf_set_lines(0, 0, 0, true, { '# Not saved', '' })
vim.fn.cursor(4, 9)
list('unsaved', vim.lsp.buf.definition) -- Neovim holds a change back for a moment, unless its own buffer asks.
go_to('pay.py', 'total')
jump()

vim.cmd('silent %substitute/total/price/ | silent write')
wait('the diagnostics', function() return #vim.diagnostic.get() > 0 end)
for _, problem in ipairs(vim.diagnostic.get()) do
  local line = vim.api.nvim_buf_get_lines(problem.bufnr, problem.lnum, problem.lnum + 1, true)[1]
  say('problem', problem.code, line:sub(problem.col + 1, problem.end_col))
end

local client = vim.lsp.get_clients({ name = 'vidx' })[1]
client:stop()
wait('the end', function() return client.rpc.is_closing() end)
