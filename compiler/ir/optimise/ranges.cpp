#include "ir/optimise/ranges.h"

#include <algorithm>

namespace gfc::ir {
namespace {

Range unless_it_wraps(Range range) { return range.low < INT32_MIN || range.high > INT32_MAX ? Range() : range; }

Range answer(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

void exclude(Range& range, Range other) {
  if (!other.is_constant() || range.is_constant()) return;
  if (range.low == other.low) ++range.low;
  if (range.high == other.low) --range.high;
}

/// `lower` is at least `gap` below `upper`.
void order(Range& lower, Range& upper, std::int64_t gap) {
  lower.high = std::min(lower.high, upper.high - gap);
  upper.low = std::max(upper.low, lower.low + gap);
}

}  // namespace

Range Range::joined(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }

Range range_of(Op op, Range first, Range second) {
  const bool are_natural = first.low >= 0 && second.low >= 0;
  const bool are_same = first.is_constant() && first == second;
  const bool are_apart = first.high < second.low || second.high < first.low;
  switch (op) {
    case Op::copy: return first;
    case Op::add: return unless_it_wraps({first.low + second.low, first.high + second.high});
    case Op::subtract: return unless_it_wraps({first.low - second.high, first.high - second.low});
    case Op::multiply:
      return are_natural ? unless_it_wraps({first.low * second.low, first.high * second.high}) : Range();
    case Op::remainder: return second.low > 0 ? Range{first.low >= 0 ? 0 : 1 - second.high, second.high - 1} : Range();
    case Op::multiply_high_unsigned: return second.low > 0 ? Range{0, second.high - 1} : Range();
    case Op::bit_and:
      return are_natural       ? Range{0, std::min(first.high, second.high)}
             : second.low >= 0 ? Range{0, second.high}
                               : Range();
    case Op::equal: return answer(are_same, are_apart);
    case Op::not_equal: return answer(are_apart, are_same);
    case Op::less: return answer(first.high < second.low, first.low >= second.high);
    case Op::less_or_equal: return answer(first.high <= second.low, first.low > second.high);
    case Op::less_unsigned: return are_natural ? range_of(Op::less, first, second) : answer(false, false);
    default: return {};
  }
}

void narrow(Op comparison, bool holds, Range& first, Range& second) {
  if (comparison == Op::less || comparison == Op::less_or_equal) {
    const bool is_strict = (comparison == Op::less) == holds;
    holds ? order(first, second, is_strict ? 1 : 0) : order(second, first, is_strict ? 1 : 0);
  } else if (comparison == (holds ? Op::equal : Op::not_equal)) {
    order(first, second, 0);
    order(second, first, 0);
  } else if (comparison != Op::less_unsigned) {
    exclude(first, second);
    exclude(second, first);
  }
}

}  // namespace gfc::ir
