local roll, wait, wrap = require("game").roll, coroutine.yield, coroutine.wrap
local min, never = math.min, math.huge

-- Steps two coroutines until one has ended, or for a `together` both.
local function fork(m, is_race, first, second)
  first, second = wrap(first), wrap(second)
  local first_timer, second_timer = 0, 0
  while true do
    if first_timer == 0 then first_timer = first(m) or never end
    if is_race and first_timer == never then return end
    if second_timer == 0 then second_timer = second(m) or never end
    if second_timer == never and (is_race or first_timer == never) then return end
    local soonest = min(first_timer, second_timer)
    first_timer, second_timer = first_timer - soonest, second_timer - soonest
    wait(soonest)
  end
end

local function step(m, paces)
  for _ = 1, paces do
    m.x = m.x + 1
    wait(2)
  end
end

local function swing(m)
  wait(3)
  local force = roll(m, 10)
  wait(2)
  return force
end

local function attack(m)
  step(m, 1 + roll(m, 4))
  for _ = 1, 1 + roll(m, 3) do m.damage = swing(m) + m.damage end
  m.wins = m.wins + 1
end

local function lose_patience(m) wait(8 + roll(m, 20)) end

local function step_back(m) step(m, 2) end

local function parry(m)
  wait(1 + roll(m, 6))
  m.parries = m.parries + 1
end

local function fight(m)
  fork(m, true, attack, lose_patience)
  fork(m, false, step_back, parry)
end

return {
  new = function() return { state = "fight", x = 0, damage = 0, wins = 0, parries = 0 } end,
  states = { fight = fight },
  variables = { "luck", "x", "damage", "wins", "parries" },
}
