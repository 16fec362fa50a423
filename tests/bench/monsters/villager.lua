local game = require("game")
local random, chance, wait, min, floor = game.random, game.chance, coroutine.yield, math.min, math.floor
local day, home, wood, fish, grain = 600, -4, 1, 2, 3
local trades = { [0] = "chop", "angle", "farm" }
local is_off_work = { go_home = true, sleep = true, collapse = true }
local states = {}

-- A sneeze pauses the body by adding to its timer.
local function guards(m)
  if m.chill > 20 then
    m.chill, m.sneezes, m.sneeze_ends, m.timer = 0, m.sneezes + 1, game.ticks + 5, m.timer + 5
  elseif m.energy <= 0 or game.ticks >= m.dusk then
    if game.ticks > m.sneeze_ends and not is_off_work[m.state] then return m.energy <= 0 and "collapse" or "go_home" end
  end
end

local function walk(m, goal)
  while m.x ~= goal do
    m.x = m.x + (goal > m.x and 1 or -1)
    wait(2)
  end
end

local function gather(m, trade)
  local skill, basket = min(m.skill[trade] + 1, 12), m.basket
  m.skill[trade] = skill
  if #basket < 4 then basket[#basket + 1] = 1 + floor(skill / 4) end
  m.hunger = m.hunger + 6
  return "plan"
end

function states.plan(m)
  wait(random(m, 2, 8))
  if m.hunger > 30 then return "eat" end
  if #m.basket == 4 then return "market" end
  return trades[random(m, 0, 3)]
end

function states.chop(m)
  walk(m, 6)
  for _ = 1, 3 do
    m.energy = m.energy - 5
    wait(6)
  end
  return gather(m, wood)
end

function states.angle(m)
  walk(m, -5)
  while not chance(m, 0.25) do
    m.chill = m.chill + 3
    wait(8)
  end
  return gather(m, fish)
end

function states.farm(m)
  walk(m, 2)
  wait(random(m, 15, 40))
  m.energy = m.energy - 12
  return gather(m, grain)
end

function states.market(m)
  walk(m, 0)
  for _, worth in ipairs(m.basket) do
    m.coins = m.coins + worth
    wait(3)
  end
  m.basket = {}
  return chance(m, 0.5) and "gossip" or "plan"
end

function states.gossip(m)
  wait(random(m, 5, 30))
  return "plan"
end

function states.eat(m)
  if m.coins < 9 then return "beg" end
  m.coins = m.coins - 9
  wait(12)
  m.hunger, m.energy = 0, m.energy + 10
  return "plan"
end

function states.beg(m)
  wait(20)
  m.coins = m.coins + random(m, 0, 6)
  return "eat"
end

function states.go_home(m)
  walk(m, home)
  return "sleep"
end

function states.sleep(m)
  wait(random(m, 100, 160))
  m.energy, m.hunger, m.dusk = 100, m.hunger + 10, game.ticks + day - 150
  return "plan"
end

function states.collapse(m)
  wait(60)
  m.basket = {}
  return "go_home"
end

local function new(id)
  local m = { state = "plan", hunger = 0, energy = 100, coins = 5, x = 0, chill = 0, sneezes = 0, sneeze_ends = -1 }
  m.skill, m.basket, m.generator = { 0, 0, 0 }, {}, game.first_generator(id)
  m.dusk = random(m, 200, day)
  return m
end

local function elements(m)
  local skill, basket = m.skill, m.basket
  return skill[1], skill[2], skill[3], #basket, basket[1] or 0, basket[2] or 0, basket[3] or 0, basket[4] or 0
end

return {
  new = new,
  guards = guards,
  states = states,
  variables = { "hunger", "energy", "coins", "x", "chill", "sneezes", "dusk", elements },
}
