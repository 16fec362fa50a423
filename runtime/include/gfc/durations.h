#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace gfc::runtime::sbl {

/// Halves round up, also those that a decimal fraction misses by a hair, and no time but zero is no ticks.
inline double ticks_in(double seconds, std::int64_t tick_rate) {
  return seconds == 0 ? 0 : std::max(1.0, std::floor(seconds * static_cast<double>(tick_rate) * (1 + 1e-14) + 0.5));
}

}  // namespace gfc::runtime::sbl
