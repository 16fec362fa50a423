#pragma once

#include <limits>

#include <gfc/durations.h>

#include "support/text.h"

namespace gfc::sbl {

/// Of a literal such as `200ms`. One too large to hold becomes one that is too large for the checker.
inline double seconds_in(std::string_view literal) {
  const auto number = parse_number(literal.substr(0, literal.find_first_of("ms")));
  return number.value_or(std::numeric_limits<double>::max()) / (literal.ends_with("ms") ? 1000 : 1);
}

using runtime::sbl::ticks_in;

}  // namespace gfc::sbl
