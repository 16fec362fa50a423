#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <new>

#include <gfc/detail/crowd_code.h>
#include <gfc/detail/pool.h>

namespace gfc::runtime::sbl {
namespace {

struct OwnedBlock {
  const void* start;
  Population* owner;
};

/// Locked access to the table of every world's blocks, keyed by their end addresses. It uses a spin lock, since it is
/// held briefly and seldom, and the C++ libraries of some small targets have no mutex.
class AllBlocks {
 public:
  using Map = std::map<const void*, OwnedBlock>;

  AllBlocks() {
    while (is_held.test_and_set(std::memory_order_acquire)) {
    }
  }
  AllBlocks(const AllBlocks&) = delete;
  AllBlocks& operator=(const AllBlocks&) = delete;
  ~AllBlocks() { is_held.clear(std::memory_order_release); }

  Map* operator->() const {
    // It is never destroyed, since a world may be a static object too.
    alignas(Map) static std::array<std::byte, sizeof(Map)> room;
    static Map* const blocks = new (room.data()) Map;
    return blocks;
  }

 private:
  static inline std::atomic_flag is_held;
};

const void* end_of(const std::vector<std::byte>& block) { return block.data() + block.size(); }

}  // namespace

Pool::~Pool() {
  for (const std::vector<std::byte>& block : memory_) AllBlocks()->erase(end_of(block));
}

void Pool::reserve(std::size_t count) {
  if (count <= room_) return;
  // In bytes. Each block doubles the pool, up to this size.
  constexpr std::size_t largest_growth = std::size_t{1} << 18U, cache_line = 64;
  const std::size_t unit = monster_size_ <= largest_in_columns ? monsters_in_a_bundle : 1;
  room_ = (std::max(count, std::min(capacity_, largest_growth / monster_size_)) + unit - 1) / unit * unit;
  capacity_ += room_;
  std::vector<std::byte>& memory = memory_.emplace_back(room_ * monster_size_ + cache_line);
  void* start = memory.data();
  std::size_t space = memory.size();
  std::align(cache_line, room_ * monster_size_, start, space);
  const std::size_t first = blocks_.empty() ? 0 : blocks_.back().end;
  blocks_.push_back({static_cast<std::byte*>(start), first, first});
  AllBlocks()->emplace(end_of(memory), OwnedBlock{memory.data(), &owner_});
}

std::byte* Pool::take() {
  if (!spare_.empty()) {
    std::byte* place = spare_.back();
    spare_.pop_back();
    return place;
  }
  reserve(1);
  --room_;
  Block& block = blocks_.back();
  return block.monsters + (block.end++ - block.first) * monster_size_;
}

const Pool::Block& Pool::block_of(std::size_t place) const {
  return *std::ranges::upper_bound(blocks_, place, {}, &Block::end);
}

std::size_t Pool::place_of(const void* monster) const {
  for (auto block = blocks_.rbegin();; ++block) {
    const std::size_t distance =
        reinterpret_cast<std::uintptr_t>(monster) - reinterpret_cast<std::uintptr_t>(block->monsters);
    if (distance < (block->end - block->first) * monster_size_) return block->first + distance / monster_size_;
  }
}

Population* Pool::owner_of(const void* monster) {
  const AllBlocks all;
  const auto found = all->upper_bound(monster);
  const bool is_inside = found != all->end() && !std::less()(monster, found->second.start);
  return is_inside ? found->second.owner : nullptr;
}

}  // namespace gfc::runtime::sbl
