-- Run after the set-up lines of docs/editor.md, on a file with a stray '&' on its fourth line.
-- Prints what a user would see at each step.

local function say(text) io.stdout:write(text, '\n') end

local function await(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end, 10), 'timed out')
  return vim.diagnostic.get(0)[1]
end

local function show(found)
  local line = vim.api.nvim_buf_get_lines(0, found.lnum, found.lnum + 1, true)[1]
  say(('%d %s %s'):format(found.lnum + 1, found.code or found.user_data.lsp.code,
    line:sub(found.col + 1, found.end_col)))
end

local function take_action(word)
  vim.ui.select = function(items, options, choose)
    for _, item in ipairs(items) do
      if options.format_item(item):find(word, 1, true) then return choose(item) end
    end
  end
  vim.lsp.buf.code_action()
  await(0)
  say(vim.api.nvim_get_current_line())
end

local function session()
  show(await(1))

  vim.api.nvim_win_set_cursor(0, { 4, 0 })
  vim.fn.search('host')
  vim.lsp.buf.hover()
  local function popup()
    for _, window in ipairs(vim.api.nvim_list_wins()) do
      if vim.api.nvim_win_get_config(window).relative ~= '' then return window end
    end
  end
  assert(vim.wait(60000, function() return popup() ~= nil end, 10), 'no hover')
  say(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(popup()), 0, 1, true)[1])

  take_action('&')
  vim.cmd('silent undo')
  await(1)
  vim.cmd('normal! ggO// A new line.')
  assert(vim.wait(60000, function() return (vim.diagnostic.get(0)[1] or {}).lnum == 4 end, 10))
  show(await(1))
  vim.api.nvim_win_set_cursor(0, { 5, 0 })
  take_action('Silence')
end

local passed, reason = pcall(session)
if not passed then say(reason) end
vim.cmd(passed and 'qall!' or 'cquit')
