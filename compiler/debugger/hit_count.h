#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gfc::debugger {

/// Which hits of a breakpoint count, as `Breakpoint::hit_count` says it.
struct HitCount {
  enum class Test { equal, at_least, above, at_most, below, multiple };

  /// Absent for any other text.
  static std::optional<HitCount> parse(std::string_view text);
  /// Hits count from 1.
  bool takes(std::int64_t hit) const;

  Test test;
  std::int64_t number;
};

}  // namespace gfc::debugger
