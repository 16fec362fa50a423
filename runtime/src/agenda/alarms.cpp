#include <array>
#include <bit>
#include <cstring>

#include <gfc/detail/alarms.h>

#include "sse2.h"

namespace gfc::runtime::sbl {
namespace {

/// For each value of a byte, the positions of its bits that are set.
struct BitPositions {
  using Row = std::array<std::uint16_t, 8>;

  BitPositions() {
    for (std::size_t byte = 0; byte < rows.size(); ++byte) {
      for (std::uint16_t bit = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1U) != 0) rows[byte][counts[byte]++] = bit;
      }
    }
  }

  std::array<Row, 256> rows{};
  std::array<std::uint8_t, 256> counts{};
};

inline std::uint64_t equal_bytes(const std::uint8_t* bytes, std::uint8_t wanted) {
#ifdef GFC_HAS_SSE2
  const auto sixteen = [&](std::size_t at) {
    const __m128i some = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes + at));
    const int bits = _mm_movemask_epi8(_mm_cmpeq_epi8(some, _mm_set1_epi8(static_cast<char>(wanted))));
    return std::uint64_t{static_cast<std::uint32_t>(bits)} << at;
  };
  return sixteen(0) | sixteen(16) | sixteen(32) | sixteen(48);
#else
  std::uint64_t bits = 0;
  // Eight at a time: each byte of a word that is zero gets its top bit set, and a multiplication gathers those.
  constexpr std::uint64_t ones = 0x0101010101010101, low_bits = ones * 0x7F, gatherer = 0x0002040810204081;
  for (std::size_t i = 0; i < Alarms::stride; i += 8) {
    std::uint64_t word = 0;
    for (std::size_t at = 0; at < 8; ++at) word |= std::uint64_t{bytes[i + at]} << 8 * at;
    word ^= ones * wanted;
    bits |= (~(((word & low_bits) + low_bits) | word | low_bits) * gatherer >> 56U) << i;
  }
  return bits;
#endif
}

std::uint64_t lowest(std::size_t count, std::uint64_t bits) {
  return count < Alarms::stride ? bits & ((std::uint64_t{1} << count) - 1) : bits;
}

}  // namespace

std::uint64_t Alarms::ringing(std::size_t first, std::size_t end, std::uint8_t now) const {
  return lowest(end - first, equal_bytes(&bytes_[first], now));
}

std::size_t Alarms::list_ringing(std::size_t& next, std::size_t end, std::uint8_t now, std::size_t origin,
                                 std::span<std::uint16_t> list) const {
  static const BitPositions positions;
  const std::uint8_t* const bytes = bytes_.data();
  std::size_t count = 0, first = next;
  for (; first < end && count + 2 * stride <= list.size(); first += stride) {
    std::uint64_t bits = lowest(end - first, equal_bytes(bytes + first, now));
    const auto take_lowest = [&] {
      list[count] = static_cast<std::uint16_t>(first - origin + std::countr_zero(bits | std::uint64_t{1} << 63U));
      count += bits != 0 ? 1 : 0;
      bits &= bits - 1;
    };
    // Where few are due, that is nearly always all of them.
    take_lowest();
    take_lowest();
    take_lowest();
    if (bits == 0) continue;
    for (std::size_t shift = 0; shift < stride; shift += 8) {
      const auto byte = static_cast<std::uint8_t>(bits >> shift);
      BitPositions::Row row = positions.rows[byte];
      for (std::uint16_t& entry : row) entry = static_cast<std::uint16_t>(entry + first - origin + shift);
      std::memcpy(&list[count], row.data(), sizeof row);
      count += positions.counts[byte];
    }
  }
  next = first;
  return count;
}

}  // namespace gfc::runtime::sbl
