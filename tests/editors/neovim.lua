-- Runs the scenario that $SCENARIO names, in a copy of examples/. None saves a file, so they can share that copy.
-- A scenario is a coroutine, which leaves Neovim's own loop free to take the keys that it types.

--- Waits until `observe` gives what is expected.
local function expect(expected, observe)
  local deadline = vim.uv.now() + tonumber(vim.env.PATIENCE)
  while not vim.deep_equal(observe(), expected) do
    if vim.uv.now() > deadline then
      error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(observe())), 2)
    end
    coroutine.yield()
  end
end

local function open(file, text)
  vim.cmd.edit(file)
  expect(1, function() return #vim.lsp.get_clients({ name = 'gfc', bufnr = 0 }) end)
  assert(vim.fn.search('\\C\\V' .. text, 'c') > 0, text)
end

local function diagnostics_in(file)
  return function()
    local buffer = vim.fn.bufnr(file)
    return vim.tbl_map(function(each)
      return { each.code, vim.fn.getbufoneline(buffer, each.lnum + 1):sub(each.col + 1, each.end_col) }
    end, vim.diagnostic.get(buffer))
  end
end

local function line_of(file, number)
  return function() return vim.fn.getbufoneline(file, number) end
end

local function place()
  return { vim.fn.expand('%:.'), vim.fn.line('.'), vim.fn.expand('<cword>') }
end

local scenarios = {}

function scenarios.only_gfcs_own_files_get_its_filetypes()
  for file, filetype in pairs({
    ['film/night.axi'] = 'gfc-axi',
    ['film/night.net'] = 'gfc-net',
    ['film/amplifier.net'] = '',
    ['scripts/LOUD.SBA'] = 'gfc-sba',
    ['words/Metadata/cat.meta'] = 'gfc-meta',
    ['words/Metadata/cat.meta.meta'] = '',
    ['monsters/cellar.map'] = 'gfc-map',
    ['gfc.toml'] = 'toml',
  }) do
    vim.cmd.edit(file)
    assert(vim.bo.filetype == filetype, file .. ' is ' .. vim.bo.filetype)
  end
end

function scenarios.a_mistake_after_wide_characters_is_underlined_until_it_is_undone()
  open('monsters/smuggler.sbl', 'rounds -= 1')
  vim.api.nvim_input('i/* é🦀 */ a<Esc>')
  expect({ { 'sbl/unknown-name', 'arounds' } }, diagnostics_in('smuggler.sbl'))
  vim.api.nvim_input('u')
  expect({}, diagnostics_in('smuggler.sbl'))
end

function scenarios.an_unsaved_edit_is_felt_in_another_file()
  open('scenes/hal111p.sif', 'ON_BANISTER,')
  vim.api.nvim_input('A, camera=STAIRWELL<Esc>')
  expect('n', function() return vim.bo.modified and vim.fn.mode() end)
  open('scenes/hal.sif', 'STAIRWELL,')
  vim.api.nvim_input('iOLD_<Esc>')
  expect({ { 'sif/undefined-reference', 'STAIRWELL' } }, diagnostics_in('hal111p.sif'))
end

function scenarios.completion_finishes_a_state()
  open('monsters/smuggler.sbl', 'goto idle')
  local number = vim.fn.line('.')
  vim.api.nvim_input('Cgoto att<C-x><C-o>')
  expect('    goto attack', line_of('smuggler.sbl', number))
end

function scenarios.a_definition_is_found_in_another_file()
  open('monsters/cellar.sbl', 'Smuggler()')
  vim.api.nvim_input('<C-]>')
  expect({ 'monsters/smuggler.sbl', 5, 'Smuggler' }, place)
end

function scenarios.a_rename_reaches_the_netlist()
  open('film/night.axi', 'tumble')
  vim.lsp.buf.rename('FALL')
  expect('SHOT FALL', vim.api.nvim_get_current_line)
  expect('STAIRS 3 FALL 1', line_of('night.net', 21))
end

function scenarios.formatting_tidies_a_script()
  open('scripts/keeper.sba', 'Talk')
  vim.api.nvim_set_current_line('   Talk :400,20 ,  6,shoo.wav')
  vim.lsp.buf.format({ async = true })
  expect('Talk: 400, 20, 6, shoo.wav', line_of('keeper.sba', 3))
end

local scenario = coroutine.create(scenarios[vim.env.SCENARIO])

local function step()
  local ok, failure = coroutine.resume(scenario)
  if not ok then
    io.stderr:write('\n', failure, '\n')
    vim.cmd('cquit')
  elseif coroutine.status(scenario) == 'dead' then
    vim.cmd('qall!')
  else
    vim.defer_fn(step, 20)
  end
end

vim.api.nvim_create_autocmd('VimEnter', { callback = vim.schedule_wrap(step) })
