local roll, wait = require("game").roll, coroutine.yield
local states = {}

local function guards(m)
  local state = m.state
  if m.health <= 0 and state ~= "down" then return "down" end
  if m.alarm > 200 and m.stamina > 20 then
    m.alerts, m.alarm = m.alerts + 1, 100
    if state ~= "chase" then return "chase" end
  end
  if state == "watch" then
    if m.stamina < 10 then return "rest" end
  elseif state == "chase" then
    if m.alarm < 20 or m.stamina <= 0 then return "rest" end
  elseif state == "rest" and m.stamina >= 90 then
    return "watch"
  end
end

function states.watch(m)
  m.alarm = m.alarm + roll(m, 16)
  m.stamina = m.stamina - 1
  wait(1)
end

function states.chase(m)
  m.alarm = m.alarm - roll(m, 8)
  m.stamina = m.stamina - 2
  m.health = m.health - roll(m, 4)
  wait(1)
end

function states.rest(m)
  m.stamina = m.stamina + 1 + roll(m, 12)
  wait(2)
end

function states.down(m)
  wait(30)
  m.health = 100
  return "watch"
end

return {
  new = function() return { state = "watch", health = 100, alarm = 0, stamina = 60, alerts = 0 } end,
  guards = guards,
  states = states,
  variables = { "luck", "health", "alarm", "stamina", "alerts" },
}
