-- Arithmetic on 32-bit words, for LuaJIT, whose numbers are all doubles.
local tobit, band, bxor, lshift, rshift = bit.tobit, bit.band, bit.bxor, bit.lshift, bit.rshift
local words = {}

local function times(a, high, low) return tobit(a * low + lshift(tobit(a * high), 16)) end

function words.scrambled(bits)
  bits = times(bxor(bits, rshift(bits, 16)), 0x85EB, 0xCA6B)
  bits = times(bxor(bits, rshift(bits, 13)), 0xC2B2, 0xAE35)
  return bxor(bits, rshift(bits, 16)) % 0x100000000
end

function words.roll(m, sides)
  local luck = tobit(m.luck * 69069 + 1)
  m.luck = luck
  return band(rshift(luck, 16), 0x7FFF) % sides
end

function words.recorder(game)
  return function(id, number) game.checksum = tobit(game.checksum * 33 + id + number) end
end

return words
