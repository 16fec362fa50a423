#pragma once

#include <compare>
#include <cstdint>

namespace gfc::debugger {

/// A point in a run. Runs are deterministic, so running again from a snapshot comes to the same point.
struct Position {
  /// The ordinal after all of a tick's events. The debugger rests there only at the end of the run.
  static constexpr std::uint64_t after_all = UINT64_MAX;

  std::uint32_t tick = 0;
  /// How many of the tick's events have happened. At 0 it has yet to begin.
  std::uint64_t ordinal = 0;

  Position previous() const { return ordinal > 0 ? Position{tick, ordinal - 1} : Position{tick - 1, after_all}; }
  auto operator<=>(const Position&) const = default;
};

}  // namespace gfc::debugger
