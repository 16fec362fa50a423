#include <array>
#include <cstring>

#include <gfc/detail/alarms.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define GFC_HAS_SSE2
#endif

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

std::uint64_t equal_bytes(const std::uint8_t* bytes, std::uint8_t wanted) {
  std::uint64_t bits = 0;
#ifdef GFC_HAS_SSE2
  for (std::size_t i = 0; i < Alarms::stride; i += sizeof(__m128i)) {
    const __m128i some = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes + i));
    bits |=
        static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(some, _mm_set1_epi8(static_cast<char>(wanted)))))
        << i;
  }
#else
  // Eight at a time: each byte of a word that is zero gets its top bit set, and a multiplication gathers those.
  constexpr std::uint64_t ones = 0x0101010101010101, low_bits = ones * 0x7F, gatherer = 0x0002040810204081;
  for (std::size_t i = 0; i < Alarms::stride; i += 8) {
    std::uint64_t word = 0;
    for (std::size_t at = 0; at < 8; ++at) word |= std::uint64_t{bytes[i + at]} << 8 * at;
    word ^= ones * wanted;
    bits |= (~(((word & low_bits) + low_bits) | word | low_bits) * gatherer >> 56U) << i;
  }
#endif
  return bits;
}

}  // namespace

std::uint64_t Alarms::ringing(std::size_t first, std::size_t end, std::uint8_t now) const {
  const std::uint64_t bits = equal_bytes(&bytes_[first], now);
  return end - first < stride ? bits & ((std::uint64_t{1} << (end - first)) - 1) : bits;
}

std::size_t Alarms::list_ringing(std::size_t first, std::size_t end, std::uint8_t now, std::size_t origin,
                                 std::uint16_t* list) const {
  static const BitPositions positions;
  std::size_t count = 0;
  for (; first < end; first += stride) {
    const std::uint64_t bits = ringing(first, end, now);
    for (std::size_t shift = 0; shift < stride; shift += 8) {
      const auto byte = static_cast<std::uint8_t>(bits >> shift);
      BitPositions::Row row = positions.rows[byte];
      for (std::uint16_t& entry : row) entry = static_cast<std::uint16_t>(entry + first - origin + shift);
      std::memcpy(list + count, row.data(), sizeof row);
      count += positions.counts[byte];
    }
  }
  return count;
}

}  // namespace gfc::runtime::sbl
