#pragma once

#include "ir/mathematics/term.h"

/// Takes floats apart and puts them together by exact multiplications, since the IR cannot see their bits.
namespace gfc::ir::mathematics {

/// Stands for `significand` * 2^`exponent`, a float and an int.
struct BinaryForm {
  Term significand;
  Term exponent;
};

/// For a finite `x` above zero, the significand is from `least` up to but not including twice that. `least` is from 1
/// to 2.
BinaryForm binary_form(Term x, double least);

/// Rounds once, and only if the result is subnormal or overflows. The exponent is from -240 to 255, and the significand
/// is 0 or from 1 to 2^31.
Term value_of(BinaryForm form);

}  // namespace gfc::ir::mathematics
