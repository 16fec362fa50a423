-- luajit run.lua NAME MONSTERS TICKS: prints the seconds, the bytes of a monster, the game's checksum, and then every
-- monster's variables.
--
-- A kind of monster has `new`, `states`, perhaps `guards`, and its `variables` in order. A state is a function that
-- yields how long it waits, and returns the state to go to, if any. `guards` returns such a state too.
local name, count, ticks = arg[1], tonumber(arg[2]), tonumber(arg[3])
local game = require("game")
local kind = require(name)
local states, guards, wrap = kind.states, kind.guards, coroutine.wrap

local function live(m)
  while true do
    m.state = states[m.state](m) or m.state
  end
end

local function tick(monsters)
  for i = 1, count do
    local m = monsters[i]
    local timer = m.timer - 1
    local state = guards and guards(m)
    if state then m.state, m.body, timer = state, wrap(live), 0 end
    m.timer = timer > 0 and timer or m.body(m)
  end
end

collectgarbage()
local kilobytes = collectgarbage("count")
local monsters = {}
for i = 1, count do
  local m = kind.new(i - 1)
  m.luck, m.timer, m.body = (i - 1) * 7919 + 1, 1, wrap(live)
  monsters[i] = m
end

local start = os.clock()
for _ = 1, ticks do tick(monsters) end
print(os.clock() - start)
collectgarbage()
print((collectgarbage("count") - kilobytes) * 1024 / count)
print(game.checksum)
for _, m in ipairs(monsters) do
  for _, variable in ipairs(kind.variables) do print(m[variable]) end
end
