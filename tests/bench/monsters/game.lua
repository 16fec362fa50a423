-- game.c, in Lua: a call of C would be slower, and LuaJIT can compile these into their callers.
local words = require(jit and "words_luajit" or "words_lua")
local game = { checksum = 0, ticks = 0, roll = words.roll }
local record, scrambled, abs, floor = words.recorder(game), words.scrambled, math.abs, math.floor
local golden_ratio, player_x, pillars = 0x9E3779B9, 0, 0

function game.start_tick(ticks)
  game.ticks, player_x, pillars = ticks, abs(floor(ticks / 4) % 512 - 256), floor(ticks / 16)
end

game.fire = record

function game.waypoint(id, number)
  record(id, number)
  return number % 8 * 5, floor(number / 8) * 5
end

function game.wind(x, y) return y / 1024, x / -2048 end

function game.player_x(id)
  record(id, 1)
  return player_x
end

function game.sees(id, x)
  record(id, x)
  return abs(player_x - x) < 24 and (id + pillars) % 8 ~= 0
end

function game.travel(id, house, elapsed)
  record(id, house)
  if elapsed >= house then return "done" end
  return (id + game.ticks) % 128 == 0 and "failed" or "running"
end

function game.cancel_travel(id) record(id, -1) end

function game.first_generator(id) return scrambled(scrambled(golden_ratio) + id) end

local function random_bits(m)
  local generator = m.generator + golden_ratio
  m.generator = generator
  return scrambled(generator)
end

function game.random(m, low, high) return low + floor(random_bits(m) * (high - low) / 0x100000000) end

function game.chance(m, probability) return random_bits(m) / 0x100000000 < probability end

return game
