#pragma once

#include <cstddef>
#include <vector>

namespace gfc::runtime::sbl {

class Population;

/// The memory of one kind's monsters in one world. They lie side by side in blocks, and never move.
class Pool {
 public:
  /// The places are numbered in the order in which they are first taken, and this has those from `first` up to `end`.
  /// Unless `reserve` has been called, there are fewer than 65,536, and small monsters have room for whole bundles.
  struct Block {
    std::byte* monsters;
    std::size_t first, end;
  };

  Pool(Population& owner, std::size_t monster_size) : owner_(owner), monster_size_(monster_size) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  /// Has the next `count` new places lie side by side.
  void reserve(std::size_t count);
  /// Room for one monster: the last that was given back, or else a new place.
  std::byte* take();
  void give_back(void* monster) { spare_.push_back(static_cast<std::byte*>(monster)); }

  const std::vector<Block>& blocks() const { return blocks_; }
  const Block& block_of(std::size_t place) const;
  std::size_t place_of(const void* monster) const;

  /// The world whose monster this is, or null. Any thread may ask.
  static Population* owner_of(const void* monster);

 private:
  Population& owner_;
  std::size_t monster_size_;
  std::vector<Block> blocks_;
  /// By block.
  std::vector<std::vector<std::byte>> memory_;
  /// In monsters: what the last block has room for yet, and what all of them can hold.
  std::size_t room_ = 0, capacity_ = 0;
  std::vector<std::byte*> spare_;
};

}  // namespace gfc::runtime::sbl
