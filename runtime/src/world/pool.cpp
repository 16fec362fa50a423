#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <new>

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
  for (const std::vector<std::byte>& block : blocks_) AllBlocks()->erase(end_of(block));
}

void Pool::reserve(std::size_t count) {
  if (count == 0 || (!blocks_.empty() && (blocks_.back().size() - bytes_used_) / monster_size_ >= count)) return;
  // Each block doubles the pool, up to this size.
  constexpr std::size_t largest_growth = std::size_t{1} << 18U;
  count = std::max(count, std::min(capacity_, largest_growth) / monster_size_);
  const std::vector<std::byte>& block = blocks_.emplace_back(count * monster_size_);
  bytes_used_ = 0;
  capacity_ += block.size();
  AllBlocks()->emplace(end_of(block), OwnedBlock{block.data(), &owner_});
}

std::byte* Pool::take() {
  if (!spare_.empty()) {
    std::byte* place = spare_.back();
    spare_.pop_back();
    return place;
  }
  reserve(1);
  bytes_used_ += monster_size_;
  return &blocks_.back()[bytes_used_ - monster_size_];
}

Population* Pool::owner_of(const void* monster) {
  const AllBlocks all;
  const auto found = all->upper_bound(monster);
  const bool is_inside = found != all->end() && !std::less()(monster, found->second.start);
  return is_inside ? found->second.owner : nullptr;
}

}  // namespace gfc::runtime::sbl
