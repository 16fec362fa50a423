#pragma once

#include <cstddef>
#include <vector>

namespace gfc::runtime::sbl {

class Population;

/// The memory of one kind's monsters in one world. They lie side by side in blocks, and never move.
class Pool {
 public:
  Pool(Population& owner, std::size_t monster_size) : owner_(owner), monster_size_(monster_size) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  /// Has the next `count` new places lie side by side.
  void reserve(std::size_t count);
  /// Room for one monster: the last that was given back, or else a new place.
  std::byte* take();
  void give_back(void* monster) { spare_.push_back(static_cast<std::byte*>(monster)); }

  /// The world whose monster this is, or null. Any thread may ask.
  static Population* owner_of(const void* monster);

 private:
  Population& owner_;
  std::size_t monster_size_;
  std::vector<std::vector<std::byte>> blocks_;
  /// In the last block, and in all of them.
  std::size_t bytes_used_ = 0, capacity_ = 0;
  std::vector<std::byte*> spare_;
};

}  // namespace gfc::runtime::sbl
