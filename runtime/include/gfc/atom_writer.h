#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gfc::runtime {

/// Writes the big-endian data that AtomReader reads.
class AtomWriter {
 public:
  /// Writes an atom whose contents `write_contents()` supplies, padded with zeros. Returns the atom's size.
  template <typename Contents>
  std::uint32_t atom(std::string_view tag, const Contents& write_contents) {
    const std::uint32_t start = open(tag);
    write_contents();
    return close(start);
  }

  /// Writes an atom that starts with a version, and a checksum of what follows that.
  template <typename Contents>
  void checked_atom(std::string_view tag, std::uint32_t version, const Contents& write_contents) {
    std::uint32_t checksum_offset = 0;
    atom(tag, [&] {
      u32(version);
      checksum_offset = size();
      u32(0);
      write_contents();
    });
    patch_checksum(checksum_offset);
  }

  void u8(std::uint8_t value) { integer(value, 1); }
  void u16(std::uint16_t value) { integer(value, 2); }
  void i16(std::int16_t value) { u16(static_cast<std::uint16_t>(value)); }
  void u32(std::uint32_t value) { integer(value, 4); }
  void count(std::size_t value) { integer(value, 4); }
  void f64(double value);
  void bytes(std::string_view data) { bytes_ += data; }
  void zeros(std::size_t size) { bytes_.append(size, '\0'); }
  /// A 32-bit length, the text, and padding.
  void text(std::string_view value);
  /// Overwrites a 32-bit value that was not known when its place was written.
  void patch_u32(std::size_t offset, std::uint32_t value);

  void reserve(std::size_t more) { bytes_.reserve(bytes_.size() + more); }
  std::uint32_t size() const { return static_cast<std::uint32_t>(bytes_.size()); }
  std::string take() { return std::move(bytes_); }

 private:
  std::uint32_t open(std::string_view tag);
  std::uint32_t close(std::uint32_t start);
  void patch_checksum(std::size_t offset);
  void integer(std::uint64_t value, int size);
  void pad();

  std::string bytes_;
};

}  // namespace gfc::runtime
