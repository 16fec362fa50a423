#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/text.h"

namespace gfc::sbl {

/// Of a literal such as `200ms`. One too large to hold becomes one that is too large for the checker.
inline double seconds_in(std::string_view literal) {
  const auto number = parse_number(literal.substr(0, literal.find_first_of("ms")));
  return number.value_or(std::numeric_limits<double>::max()) / (literal.ends_with("ms") ? 1000 : 1);
}

/// Halves round up, also those that a decimal fraction misses by a hair, and no time but zero is no ticks.
inline double ticks_in(double seconds, std::int64_t tick_rate) {
  return seconds == 0 ? 0 : std::max(1.0, std::floor(seconds * static_cast<double>(tick_rate) * (1 + 1e-14) + 0.5));
}

}  // namespace gfc::sbl
