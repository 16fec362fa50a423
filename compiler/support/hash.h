#pragma once

#include <cstdint>
#include <string_view>

namespace gfc {

/// FNV-1a, over the same bytes on every machine. Layout hashes, output lists and reports store it, so it cannot change.
class Hash {
 public:
  Hash& add(std::uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) add_byte(static_cast<std::uint8_t>(number >> shift));
    return *this;
  }
  Hash& add(std::string_view text) {
    for (const char byte : text) add_byte(static_cast<std::uint8_t>(byte));
    return add(text.size());
  }
  std::uint64_t value() const { return value_; }

 private:
  void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001B3; }

  std::uint64_t value_ = 0xCBF29CE484222325;
};

}  // namespace gfc
