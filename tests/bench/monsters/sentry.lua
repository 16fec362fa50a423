local game = require("game")
local roll, fire, wait = game.roll, game.fire, coroutine.yield
local states = {}

local function guards(m)
  if m.health <= 0 and m.state ~= "recover" then return "recover" end
  if m.state == "attack" and m.x > 200 then
    m.x = 0
    return "patrol"
  end
end

local function walk(m, steps)
  for _ = 1, steps do
    m.x = m.x + 3
    wait(2)
  end
end

local function reload(m)
  wait(25)
  m.ammo = 6
end

function states.patrol(m)
  walk(m, 1 + roll(m, 4))
  wait(5 + roll(m, 16))
  if roll(m, 4) == 0 then return "attack" end
end

function states.attack(m)
  if m.ammo == 0 then reload(m) end
  m.ammo = m.ammo - 1
  fire(m.id, m.ammo)
  m.health = m.health - roll(m, 12)
  wait(4)
  if roll(m, 8) == 0 then return "patrol" end
end

function states.recover(m)
  wait(50)
  m.health = 100
  return "patrol"
end

return {
  new = function(id) return { id = id, state = "patrol", health = 100, ammo = 6, x = 0 } end,
  guards = guards,
  states = states,
  variables = { "luck", "health", "ammo", "x" },
}
