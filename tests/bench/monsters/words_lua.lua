-- Arithmetic on 32-bit words, for Lua 5.4. Its integers wrap at 64 bits, so their low halves are right.
local words = {}

function words.scrambled(bits)
  bits = bits & 0xFFFFFFFF
  bits = (bits ~ (bits >> 16)) * 0x85EBCA6B & 0xFFFFFFFF
  bits = (bits ~ (bits >> 13)) * 0xC2B2AE35 & 0xFFFFFFFF
  return bits ~ (bits >> 16)
end

function words.roll(m, sides)
  local luck = m.luck * 69069 + 1
  m.luck = luck
  return (luck >> 16 & 0x7FFF) % sides
end

function words.recorder(game)
  return function(id, number) game.checksum = game.checksum * 33 + id + number end
end

return words
