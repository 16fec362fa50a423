#include "ir/mathematics/routines.h"

namespace gfc::ir::mathematics {

/// Measures from the nearer end, so that both ends are exact and neither is overshot.
Term interpolate(Term from, Term to, Term fraction) {
  const Term is_early = fraction < 0.5;
  const Term end = is_early.choose(from, to), weight = is_early.choose(fraction, fraction - 1);
  const Term span = to - from;
  const Term step = (magnitude(span) < infinity).choose(weight * span, weight * to - weight * from);
  return (weight.equals(0) | from.equals(to)).choose(end, end + step);
}

}  // namespace gfc::ir::mathematics
