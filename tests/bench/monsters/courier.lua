local game = require("game")
local roll, fire, travel, cancel_travel, wait = game.roll, game.fire, game.travel, game.cancel_travel, coroutine.yield

local function deliver(m, house, patience)
  for elapsed = 0, patience do
    if elapsed > 0 then wait(1) end
    local status = travel(m.id, house, elapsed)
    if status == "done" then
      m.delivered = m.delivered + 1
      return
    elseif status == "failed" then
      m.lost = m.lost + 1
      return
    end
  end
  m.late = m.late + 1
  cancel_travel(m.id)
end

local function round(m)
  for _ = 1, 2 + roll(m, 3) do
    local house = roll(m, 32)
    deliver(m, house, 20 + roll(m, 10))
    wait(3 + roll(m, 6))
  end
  fire(m.id, m.delivered)
  wait(15 + roll(m, 30))
end

return {
  new = function(id) return { id = id, state = "round", delivered = 0, lost = 0, late = 0 } end,
  states = { round = round },
  variables = { "luck", "delivered", "lost", "late" },
}
