#include <numbers>

#include "ir/mathematics/routines.h"

namespace gfc::ir::mathematics {
namespace {

/// The arc sine of x if `is_direct`, else the arc cosine of its magnitude. It is `bulk + correction`, kept apart
/// so that taking it from a right angle loses little.
struct Arc {
  Term is_direct;
  Term bulk;
  Term correction;

  Term angle() const { return bulk + correction; }
  Term taken_from(double degrees) const { return bulk.number(degrees) - bulk - correction; }
};

/// Near 1 this uses acos(x) = 2 * asin(sqrt((1 - x) / 2)). Beyond 1, that root makes it NaN.
Arc arc_of(Term x) {
  // Above this the arc sine is over 32 degrees, where floats are far enough apart to hide the rounding of the root.
  constexpr double direct_limit = 0.5625;
  const Term size = magnitude(x);
  const Term is_direct = size < direct_limit;
  const Term square = is_direct.choose(x * x, (x.number(1) - size) * 0.5);
  const Term chord = is_direct.choose(x, square.after(Op::square_root) * 2);
  // The polynomial meets asin(s) / s - 64 at Chebyshev's nodes. Multiplying by 64 is exact.
  return {
      is_direct, chord * 64,
      chord * polynomial(square, {-6.7042204, 9.54926954, 4.29853188, 2.5329838, 1.95455688, 0.373914027, 2.73063219})};
}

}  // namespace

Term arc_sine(Term x) {
  const Arc arc = arc_of(x);
  const Term complement = arc.taken_from(90);
  // The bulk and the correction differ in sign, so their sum would lose that of a zero.
  return arc.is_direct.choose(x.equals(0).choose(x, arc.angle()), (x < 0).choose(-complement, complement));
}

Term arc_cosine(Term x) {
  const Arc arc = arc_of(x);
  return arc.is_direct.choose(arc.taken_from(90), (x < 0).choose(arc.taken_from(180), arc.angle()));
}

/// Taylor series about 0 or 45 degrees in the first octant, then reflections.
Term arc_tangent(Term y, Term x) {
  const Term across = magnitude(x), up = magnitude(y);
  const Term is_steep = across < up;
  const Term slope = is_steep.choose(across, up) / is_steep.choose(up, across);
  const Term is_near_zero = slope < std::numbers::sqrt2 - 1;
  const Term t = is_near_zero.choose(slope, (slope - 1) / (slope + 1));
  const Term radians =
      t * polynomial(t * t, {1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17});
  const Term octant = radians * (180 / std::numbers::pi) + is_near_zero.choose(t.number(0), t.number(45));
  const Term quadrant = is_steep.choose(t.number(90) - octant, octant);
  const Term half = (x < 0).choose(t.number(180) - quadrant, quadrant);
  const Term angle = (y < 0).choose(half.after(Op::negate), half);
  return (across + up).with(Op::equal, 0).choose(t.number(0), angle);
}

}  // namespace gfc::ir::mathematics
