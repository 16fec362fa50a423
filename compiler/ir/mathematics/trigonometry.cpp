#include <numbers>

#include "ir/mathematics/routines.h"

namespace gfc::ir::mathematics {
namespace {

/// An angle below 2^26 that differs from `degrees`, which is not negative, by a whole number of half turns.
Term with_fewer_half_turns(Term degrees) {
  // 2^12 is 1 modulo 45, so dividing by it keeps the angle while a multiple of 4 is left, as any float from 2^25 is.
  for (const int shift : {48, 24, 12})
    degrees = (degrees < two_to_the(25 + shift)).choose(degrees, degrees * (1 / two_to_the(shift)));
  // 2^26 is 4 modulo 180.
  const Term high = (degrees * 0x1p-26).to_integer().to_real();
  return degrees - high * 0x1p26 + high * 4;
}

}  // namespace

/// Taylor series about the nearest right angle. Reducing in degrees is exact, so that sin(180) is 0.
Term sine(Term degrees, int quarter_turns_ahead) {
  const Term quarters = round_down(degrees / 90 + 0.5);
  const Term rest = degrees - quarters * 90;
  // Only where floats are more than a degree apart can the rest be large, and it must not overflow the series.
  const Term x = (rest.number(90) < magnitude(rest)).choose(rest.number(0), rest) * (std::numbers::pi / 180);
  const Term square = x * x;
  const Term sin = x + x * square * polynomial(square, {-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880});
  const Term cos = polynomial(square, {1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800});
  const Term quadrant = quarters.after(Op::to_integer) + quarter_turns_ahead;
  const Term value = quadrant.with(Op::bit_and, 1).with(Op::equal, 0).choose(sin, cos);
  return quadrant.with(Op::bit_and, 2).with(Op::equal, 0).choose(value, value.number(0) - value);
}

/// Within 45 degrees of a right angle, the tangent is the ratio of the rest r to r * cot(r), one way up or the other.
Term tangent(Term degrees) {
  const Term size = magnitude(degrees), angle = with_fewer_half_turns(size);
  const Term whole = angle.to_integer();
  const Term past_diagonal = (whole + 45) % 180;
  const Term is_shallow = past_diagonal < 90;
  const Term rest =
      (past_diagonal - is_shallow.choose(whole.number(45), whole.number(135))).to_real() + (angle - whole.to_real());
  const Term square = rest * rest;
  // The polynomial meets its function at Chebyshev's nodes. The form around it is exact at 45 degrees.
  const Term adjacent = (rest.number(45 * 45) - square) *
                            polynomial(square, {0.00607198937, 1.25551629e-07, 3.63332742e-12, 1.26512455e-16}) +
                        45;
  const Term zero = rest.number(0);
  const Term value = is_shallow.choose(rest, adjacent) / is_shallow.choose(adjacent, zero - rest);
  // Subtracting from zero makes tan(-180) a plain zero, but would lose the sign of an underflow.
  return (size < 0x1p-100).choose(degrees * (std::numbers::pi / 180), (degrees < 0).choose(zero - value, value));
}

}  // namespace gfc::ir::mathematics
