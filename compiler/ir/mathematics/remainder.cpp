#include "ir/mathematics/binary_form.h"
#include "ir/mathematics/routines.h"

namespace gfc::ir::mathematics {

/// With both floats as 24-bit ints times powers of two, this is dividend * 2^gap modulo divisor, by repeated squaring.
Term exact_remainder(Term x, Term y) {
  constexpr int fraction_bits = 23;
  const Term x_size = magnitude(x), y_size = magnitude(y);
  const BinaryForm top = binary_form(x_size, 1), bottom = binary_form(y_size, 1);
  const Term dividend = (top.significand * two_to_the(fraction_bits)).to_integer();
  // The bit is set already unless `y` is zero or NaN, which must not make an int's divisor zero.
  const Term divisor = (bottom.significand * two_to_the(fraction_bits)).to_integer() | two_to_the(fraction_bits);
  const Term reciprocal = x.number(1) / divisor.to_real();
  // The estimate of the quotient is out by a few at most, so the difference fits an int although the products wrap.
  // The result may be negative.
  const auto modular_product = [&](Term a, Term b) {
    const Term quotient = (a.to_real() * b.to_real() * reciprocal).to_integer();
    return (a * b - quotient * divisor) % divisor;
  };

  const Term gap = top.exponent - bottom.exponent, one = x.integer(1);
  Term factor = one << (gap >> 4);
  for (int i = 0; i < 4; ++i) factor = modular_product(factor, factor);
  const Term residue = modular_product(modular_product(dividend, one << (gap & 15)), factor);
  const Term size =
      value_of({(residue < 0).choose(residue + divisor, residue).to_real(), bottom.exponent - fraction_bits});

  const Term is_defined = (x_size < infinity) & (y.number(0) < y_size);
  return is_defined.choose((x_size < y_size).choose(x, (x < 0).choose(-size, size)), x.number(not_a_number));
}

}  // namespace gfc::ir::mathematics
