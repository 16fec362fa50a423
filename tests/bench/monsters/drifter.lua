local game = require("game")
local roll, waypoint, wind, wait, sqrt = game.roll, game.waypoint, game.wind, coroutine.yield, math.sqrt
local top_speed = 0.75

local function limited(x, y)
  local speed = sqrt(x * x + y * y)
  if speed > top_speed then return x * (top_speed / speed), y * (top_speed / speed) end
  return x, y
end

local function cruise(m)
  local goal_x, goal_y = waypoint(m.id, roll(m, 64))
  for _ = 1, 20 + roll(m, 40) do
    local x, y, vx, vy = m.x, m.y, m.vx, m.vy
    local wanted_x, wanted_y = limited((goal_x - x) * 0.125, (goal_y - y) * 0.125)
    local wind_x, wind_y = wind(x, y)
    vx, vy = vx + (wanted_x - vx) * 0.25 + wind_x, vy + (wanted_y - vy) * 0.25 + wind_y
    m.x, m.y, m.vx, m.vy = x + vx, y + vy, vx, vy
    wait(1)
  end
end

return {
  new = function(id) return { id = id, state = "cruise", x = 0, y = 0, vx = 0, vy = 0 } end,
  states = { cruise = cruise },
  variables = { "luck", "x", "y", "vx", "vy" },
}
