local roll, wait = require("game").roll, coroutine.yield
local states = {}

function states.sleep(m)
  wait(40 + roll(m, 120))
  m.fatigue = 0
  return "work"
end

function states.work(m)
  for _ = 1, 3 do
    m.fatigue = m.fatigue + 1 + roll(m, 5)
    wait(10 + roll(m, 30))
  end
  return m.fatigue > 12 and "sleep" or "eat"
end

function states.eat(m)
  m.meals = m.meals + 1
  wait(25)
  return "work"
end

return {
  new = function() return { state = "sleep", fatigue = 0, meals = 0 } end,
  states = states,
  variables = { "luck", "fatigue", "meals" },
}
