#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace gfc::runtime {

using Bytes = std::span<const std::byte>;

inline Bytes as_bytes(std::string_view text) { return std::as_bytes(std::span(text)); }
inline std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// An atom is a four-letter tag, a big-endian 32-bit size that counts this header, and then its contents.
inline constexpr std::size_t atom_header_size = 8;
/// Padded contents end on a multiple of this.
inline constexpr std::size_t atom_alignment = 4;

/// 32-bit FNV-1a. A change to any one byte changes it.
std::uint32_t checksum_of(Bytes bytes);

/// A bounds-checked cursor over big-endian data.
///
/// A read that does not fit yields zero and marks the reader as failed, along with the readers that it was opened
/// from. So a loader reads straight through, and asks `failed()` once at the end.
class AtomReader {
 public:
  explicit AtomReader(Bytes bytes) : rest_(bytes) {}
  AtomReader(const AtomReader&) = delete;
  AtomReader& operator=(const AtomReader&) = delete;

  /// Steps over the next atom, which must have this tag, and returns a reader of its contents.
  /// That reader must not outlive this one.
  AtomReader open(std::string_view tag);
  bool next_is(std::string_view tag) const;

  std::uint8_t u8();
  std::uint16_t u16();
  std::int16_t i16() { return static_cast<std::int16_t>(u16()); }
  std::uint32_t u32();
  double f64();
  Bytes bytes(std::size_t count);
  /// A 32-bit length, that many bytes of UTF-8, and padding.
  std::string_view text();
  /// Reads a count of items that each take at least `item_size` bytes. Fails if so many cannot follow.
  std::uint32_t count(std::size_t item_size);
  /// Steps over bytes that must all be zero.
  void zeros(std::size_t count);
  /// Reads a checksum, and fails unless it is that of all that is left.
  void checksum();

  std::size_t left() const { return rest_.size(); }
  bool at_end() const { return rest_.empty(); }
  bool failed() const { return failed_; }
  void fail();

 private:
  AtomReader(Bytes bytes, AtomReader* parent) : rest_(bytes), parent_(parent), failed_(parent->failed_) {}
  std::uint64_t integer(std::size_t size);

  Bytes rest_;
  AtomReader* parent_ = nullptr;
  bool failed_ = false;
};

}  // namespace gfc::runtime
