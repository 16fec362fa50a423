-- lua run.lua NAME MONSTERS TICKS: prints the seconds, the bytes of a monster, the game's checksum, and then every
-- monster's variables. It runs in Lua 5.4 and in LuaJIT.
--
-- A kind of monster has `new`, `states`, perhaps `guards`, and its `variables` in order. A state is a function that
-- yields how long it waits, and returns the state to go to, if any. `guards` returns such a state too. A variable
-- is a field's name, or a function that gives several values.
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
    local state = guards and guards(m)
    local timer = m.timer - 1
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
for finished = 0, ticks - 1 do
  game.start_tick(finished)
  tick(monsters)
end
print(os.clock() - start)
collectgarbage()
print((collectgarbage("count") - kilobytes) * 1024 / count)

local function as_int32(number) return (number + 0x80000000) % 0x100000000 - 0x80000000 end

print(as_int32(game.checksum))
for _, m in ipairs(monsters) do
  m.luck = as_int32(m.luck)
  for _, variable in ipairs(kind.variables) do
    if type(variable) == "function" then print(variable(m)) else print(m[variable]) end
  end
end
