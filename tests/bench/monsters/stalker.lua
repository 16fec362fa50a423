local game = require("game")
local roll, fire, sees, player_x, wait, abs = game.roll, game.fire, game.sees, game.player_x, coroutine.yield, math.abs
local states = {}

local function guards(m)
  local state = m.state
  if state == "lurk" or state == "prowl" then
    if sees(m.id, m.x) then return "pursue" end
  elseif state == "pursue" then
    if not sees(m.id, m.x) then return "lurk" end
    if abs(player_x(m.id) - m.x) <= 1 then return "bite" end
  end
end

function states.lurk(m)
  wait(10 + roll(m, 30))
  return "prowl"
end

function states.prowl(m)
  local way = roll(m, 2) * 2 - 1
  for _ = 1, 4 + roll(m, 8) do
    m.x = (m.x + way) % 256
    wait(2)
  end
  return "lurk"
end

function states.pursue(m)
  wait(2)
  local gap = player_x(m.id) - m.x
  m.x = m.x + (gap > 0 and 1 or gap < 0 and -1 or 0)
end

function states.bite(m)
  fire(m.id, 1 + roll(m, 6))
  m.bites = m.bites + 1
  wait(8)
  return "vanish"
end

function states.vanish(m)
  m.x = roll(m, 256)
  wait(20)
  return "lurk"
end

return {
  new = function(id) return { id = id, state = "lurk", x = id * 13 % 256, bites = 0 } end,
  guards = guards,
  states = states,
  variables = { "luck", "x", "bites" },
}
