local roll, wait, floor = require("game").roll, coroutine.yield, math.floor
local states = {}

local function guards(m)
  if m.heat > m.heat_limit and m.state ~= "vent" then
    if m.state == "brace" then m.shields = m.shields - 1 end
    return "vent"
  end
end

local function weakest(plates)
  local found = 1
  for side = 2, #plates do
    if plates[side] < plates[found] then found = side end
  end
  return found
end

function states.brace(m)
  m.shields = m.shields + 1
  local wear_at = 0
  for ticks = 0, 30 do
    if ticks == wear_at then
      local side = 1 + roll(m, 4)
      m.plates[side], m.heat = m.plates[side] - 2, m.heat + 3
      wear_at = ticks + 3 + roll(m, 4)
    end
    if m.heat > 70 or ticks == 30 then break end
    wait(1)
  end
  m.shields = m.shields - 1
  return "slam"
end

function states.slam(m)
  local side = weakest(m.plates)
  for blow = 1, 3 do
    wait(blow * 2)
    m.blows = m.blows + blow
    m.heat = m.heat + 2 + roll(m, 9)
  end
  m.plates[side] = m.plates[side] + 12
  return roll(m, 3) == 0 and "brace" or "spin"
end

function states.spin(m)
  for _ = 1, 6 + roll(m, 10) do
    m.turn = m.turn >= 337.5 and 0.0 or m.turn + 22.5
    m.heat = m.heat + 1
    wait(1)
  end
  return "brace"
end

function states.vent(m)
  for _ = 1, floor(m.heat / 32) do
    m.heat = floor(m.heat / 2)
    wait(7)
  end
  return "brace"
end

local function plates(m) return m.plates[1], m.plates[2], m.plates[3], m.plates[4] end

return {
  new = function()
    return { state = "brace", heat = 0, heat_limit = 100, shields = 0, blows = 0, turn = 0.0, plates = { 30, 30, 30, 30 } }
  end,
  guards = guards,
  states = states,
  variables = { "luck", "heat", "heat_limit", "shields", "blows", "turn", plates },
}
