-- game.c, in Lua: a call of C would be slower, and LuaJIT can compile these into their callers.
local tobit, band, rshift = bit.tobit, bit.band, bit.rshift
local game = { checksum = 0 }

local function record(id, number) game.checksum = tobit(game.checksum * 33 + id + number) end

game.fire = record

function game.waypoint(id, number)
  record(id, number)
  return band(number, 7) * 5, rshift(number, 3) * 5
end

function game.wind(x, y) return y / 1024, x / -2048 end

function game.roll(m, sides)
  local luck = tobit(m.luck * 69069 + 1)
  m.luck = luck
  return band(rshift(luck, 16), 0x7FFF) % sides
end

return game
