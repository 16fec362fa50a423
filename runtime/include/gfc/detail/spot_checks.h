#pragma once

#include <gfc/detail/log_writer.h>

namespace gfc::runtime::recording {

/// Writes the checks by which a replay knows that it still agrees. Checking every monster in every tick would take
/// longer than the tick, so they take turns. Each has its turn about once in 64 ticks, and more often in a small world.
class SpotChecks {
 public:
  /// `monster_at` gives the type and the monster for each place below `count`.
  void write_next(LogWriter& log, std::size_t count, std::size_t bytes_of_all, const auto& monster_at) {
    constexpr std::size_t ticks_in_a_round = 64, least_bytes = 256;
    credit_ += std::max(least_bytes, bytes_of_all / ticks_in_a_round);
    if (next_ >= count) next_ = 0;
    const std::size_t first = next_;
    for (; next_ < count && credit_ >= monster_at(next_).first->size; ++next_) credit_ -= monster_at(next_).first->size;
    if (next_ == count) credit_ = 0;
    write(log, first, next_, monster_at);
  }

  static void write(LogWriter& log, std::size_t first, std::size_t end, const auto& monster_at) {
    if (first == end) return;
    log.code(Code::check);
    log.number(static_cast<std::uint32_t>(first));
    log.number(static_cast<std::uint32_t>(end - first));
    for (; first < end; ++first) {
      const auto [type, monster] = monster_at(first);
      log.word(digest_of(*type, *monster));
    }
  }

 private:
  std::size_t next_ = 0;
  /// In bytes of monsters.
  std::size_t credit_ = 0;
};

}  // namespace gfc::runtime::recording
