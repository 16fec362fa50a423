#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace gfc::runtime::sbl {

/// A hash table from words to words, for lookups that a world makes many times a tick. Unlike the standard one, it
/// mostly touches one cache line, and does not divide.
class NumberTable {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  std::uint32_t operator[](std::uint32_t key) const { return entries_.empty() ? none : entries_[place_of(key)].value; }
  bool is_empty() const { return count_ == 0; }

  /// `value` is not `none`.
  void set(std::uint32_t key, std::uint32_t value) {
    if (2 * count_ >= entries_.size()) grow();
    Entry& entry = entries_[place_of(key)];
    count_ += entry.value == none ? 1 : 0;
    entry = {key, value};
  }

 private:
  struct Entry {
    std::uint32_t key = 0, value = none;
  };

  std::size_t place_of(std::uint32_t key) const {
    // Fibonacci hashing, which spreads numbers that count upward evenly.
    const std::uint32_t hash = key * 0x9E3779B9U;
    auto place = static_cast<std::size_t>(std::uint64_t{hash} * entries_.size() >> 32U);
    while (entries_[place].value != none && entries_[place].key != key) place = (place + 1) & (entries_.size() - 1);
    return place;
  }

  void grow() {
    for (const Entry entry : std::exchange(entries_, std::vector<Entry>(entries_.empty() ? 8 : 2 * entries_.size()))) {
      if (entry.value != none) entries_[place_of(entry.key)] = entry;
    }
  }

  std::vector<Entry> entries_;
  std::size_t count_ = 0;
};

}  // namespace gfc::runtime::sbl
