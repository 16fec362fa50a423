#include "ir/mathematics/routines.h"

namespace gfc::ir::mathematics {
namespace {

constexpr double least_without_fraction = 1 << 23;

/// `whole` is `x` rounded by way of an int, which holds no large float, no NaN and no sign of zero.
Term as_rounding_of(Term x, Term whole) {
  return (magnitude(x) < least_without_fraction).choose(whole.equals(0).choose(x * 0, whole), x);
}

}  // namespace

Term round_down(Term x) {
  const Term truncated = x.after(Op::to_integer).after(Op::to_real);
  return (magnitude(x) < least_without_fraction).choose((x < truncated).choose(truncated - 1, truncated), x);
}

Term round_up(Term x) {
  const Term truncated = x.to_integer().to_real();
  return as_rounding_of(x, (truncated < x).choose(truncated + 1, truncated));
}

Term round_to_nearest(Term x) {
  // Adding a whole half would carry this very float up to 1. Adding it to a half still rounds up.
  constexpr double just_under_half = 0.5 - 0x1p-25;
  const Term nudge = (x < 0).choose(x.number(-just_under_half), x.number(just_under_half));
  return as_rounding_of(x, (x + nudge).to_integer().to_real());
}

}  // namespace gfc::ir::mathematics
