#include <algorithm>
#include <map>
#include <mutex>

#include <gfc/detail/pool.h>

namespace gfc::runtime::sbl {
namespace {

/// The blocks of all worlds, by their ends.
struct Blocks {
  struct Block {
    const void* start;
    Population* owner;
  };

  std::mutex mutex;
  std::map<const void*, Block> by_end;
};

/// It is never destroyed, since a world may be a static object too.
Blocks& all_blocks() {
  static auto* const blocks = new Blocks;
  return *blocks;
}

const void* end_of(const std::vector<std::byte>& block) { return block.data() + block.size(); }

}  // namespace

Pool::~Pool() {
  const std::scoped_lock lock(all_blocks().mutex);
  for (const std::vector<std::byte>& block : blocks_) all_blocks().by_end.erase(end_of(block));
}

void Pool::reserve(std::size_t count) {
  if (count == 0 || (!blocks_.empty() && (blocks_.back().size() - bytes_used_) / monster_size_ >= count)) return;
  // Each block doubles the pool, up to this size.
  constexpr std::size_t largest_growth = std::size_t{1} << 18U;
  count = std::max(count, std::min(capacity_, largest_growth) / monster_size_);
  const std::vector<std::byte>& block = blocks_.emplace_back(count * monster_size_);
  bytes_used_ = 0;
  capacity_ += block.size();
  const std::scoped_lock lock(all_blocks().mutex);
  all_blocks().by_end[end_of(block)] = {block.data(), &owner_};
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
  const std::scoped_lock lock(all_blocks().mutex);
  const auto found = all_blocks().by_end.upper_bound(monster);
  const bool is_inside = found != all_blocks().by_end.end() && !std::less()(monster, found->second.start);
  return is_inside ? found->second.owner : nullptr;
}

}  // namespace gfc::runtime::sbl
