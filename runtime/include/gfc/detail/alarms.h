#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gfc::runtime::sbl {

/// A byte for each of a row of monsters: the low byte of the tick in which it is next due. Those that are due are found
/// 64 at a time, without a branch, and without touching any monster.
class Alarms {
 public:
  static constexpr std::size_t stride = 64;

  std::size_t size() const { return size_; }
  void resize(std::size_t size) {
    size_ = size;
    bytes_.resize(size + stride);
  }
  std::uint8_t& operator[](std::size_t index) { return bytes_[index]; }

  /// A bit for each of the first `stride` alarms from `first` up to `end`, which says whether it is `now`.
  std::uint64_t ringing(std::size_t first, std::size_t end, std::uint8_t now) const;
  /// Lists those from `next` up to `end` that are `now`, by their distances from `origin`, and gives their number. It
  /// moves `next` on, and stops early if `list` is nearly full. That must have room for more than two strides.
  std::size_t list_ringing(std::size_t& next, std::size_t end, std::uint8_t now, std::size_t origin,
                           std::span<std::uint16_t> list) const;

 private:
  /// With a stride to spare, so that one can be read from anywhere.
  std::vector<std::uint8_t> bytes_;
  std::size_t size_ = 0;
};

}  // namespace gfc::runtime::sbl
