#include "ir/mathematics/binary_form.h"

namespace gfc::ir::mathematics {

BinaryForm binary_form(Term x, double least) {
  Term exponent = x.integer(0);
  for (const int shift : {126, 24}) {
    const Term is_small = x < least;
    x = is_small.choose(x * two_to_the(shift), x);
    exponent = is_small.choose(exponent - shift, exponent);
  }
  for (int shift = 64; shift > 0; shift /= 2) {
    const Term is_small = x < least * two_to_the(shift);
    x = is_small.choose(x, x * (1 / two_to_the(shift)));
    exponent = is_small.choose(exponent, exponent + shift);
  }
  return {x, exponent};
}

Term value_of(BinaryForm form) {
  // A shift can make only 31 powers of two, so it makes the sixteenth root of the one that is wanted.
  const Term one = form.exponent.number(1);
  Term root = (one << ((form.exponent >> 4) + 15)).to_real() * 0x1p-15;
  for (int i = 0; i < 3; ++i) root = root * root;
  return form.significand * (one << (form.exponent & 15)).to_real() * root * root;
}

}  // namespace gfc::ir::mathematics
