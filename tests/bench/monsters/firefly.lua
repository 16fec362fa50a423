local roll, wait, sqrt = require("game").roll, coroutine.yield, math.sqrt
local speed = 0.6
local states = {}

local function guards(m)
  if m.glow < 0.2 and m.state ~= "rest" then return "rest" end
end

function states.wander(m)
  local flower_x = roll(m, 33) - 16
  local flower_y = roll(m, 33) - 16
  while true do
    local x, y, vx, vy = m.x, m.y, m.vx, m.vy
    local way_x, way_y = flower_x - x, flower_y - y
    local gap = sqrt(way_x * way_x + way_y * way_y)
    if gap <= 1.5 then break end
    vx, vy = vx + (way_x / gap * speed - vx) * 0.3, vy + (way_y / gap * speed - vy) * 0.3
    m.x, m.y, m.vx, m.vy = x + vx, y + vy, vx, vy
    m.glow = m.glow - (0.002 + (vx * vx + vy * vy) * 0.01)
    wait(1)
  end
  m.flowers = m.flowers + 1
  return "hover"
end

function states.hover(m)
  for _ = 1, 5 + roll(m, 10) do
    local vx, vy = m.vx * 0.8, m.vy * 0.8
    m.x, m.y, m.vx, m.vy = m.x + vx, m.y + vy, vx, vy
    wait(1)
  end
  return "wander"
end

function states.rest(m)
  m.vx, m.vy = 0.0, 0.0
  wait(10 + roll(m, 20))
  while m.glow < 0.9 do
    m.glow = m.glow + (1 - m.glow) * 0.1
    wait(1)
  end
  return "wander"
end

return {
  new = function() return { state = "wander", x = 0.0, y = 0.0, vx = 0.0, vy = 0.0, glow = 1.0, flowers = 0 } end,
  guards = guards,
  states = states,
  variables = { "luck", "x", "y", "vx", "vy", "glow", "flowers" },
}
