#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace gfc::media {

/// Bytes beyond the end count as 0.
inline std::uint64_t number_at(std::string_view bytes, std::size_t offset, std::size_t size, std::endian order) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t at = offset + (order == std::endian::big ? i : size - 1 - i);
    number = number << 8 | (at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U);
  }
  return number;
}

}  // namespace gfc::media
