#pragma once

#include <cstdint>

#include "ir/instructions.h"

namespace gfc::ir {

/// The values that a scalar's bits may have, as signed numbers. It is never empty.
struct Range {
  std::int64_t low = INT32_MIN, high = INT32_MAX;

  static Range only(std::int64_t value) { return {value, value}; }
  static Range of(Type type) { return type == Type::boolean ? Range{0, 1} : Range{}; }

  bool is_constant() const { return low == high; }
  Range joined(Range other) const;
  bool operator==(const Range&) const = default;
};

/// For a pure instruction on words or bools, other than `select`. An only operand is given twice.
Range range_of(Op op, Range first, Range second);

/// Narrows the two sides of a comparison of words, given its answer. That must be possible.
void narrow(Op comparison, bool holds, Range& first, Range& second);

}  // namespace gfc::ir
