#pragma once

#include "ir/mathematics/term.h"

/// Arithmetic to about 34 bits on pairs of floats, for magnitudes below 2^115.
namespace gfc::ir::mathematics {

/// Stands for `head + tail`. The head has 12 bits, so the product of two heads is exact.
struct Wide {
  Term head;
  Term tail;
  /// The value to a float's precision.
  Term rounded;
};

/// Stands for `high + low`, where `low` is about 2^-11 of `high` at most.
struct WideProduct {
  Term high;
  Term low;
};

/// Veltkamp's splitting.
inline Term head_of(Term x) {
  const Term spread = x * (0x1p12 + 1);
  return spread - (spread - x);
}

inline Wide widen(Term x) {
  const Term head = head_of(x);
  return {head, x - head, x};
}

inline Wide widen(WideProduct x) {
  const Term rounded = x.high + x.low, head = head_of(rounded);
  return {head, x.high - head + x.low, rounded};
}

inline Wide wide_constant(Builder& builder, double constant) {
  const Term rounded{builder, Operand::real(static_cast<float>(constant))};
  const Term head = head_of(rounded);
  return {head, rounded.number(constant - head.value.as_real()), rounded};
}

/// `whole` is a small whole number that is 0, or else at least twice the size of `x`.
inline Wide wide_sum(Term whole, WideProduct x) {
  const Term rounded = whole + (x.high + x.low), head = head_of(rounded);
  return {head, whole - head + x.high + x.low, rounded};
}

inline WideProduct operator*(const Wide& a, const Wide& b) {
  return {a.head * b.head, a.head * b.tail + a.tail * b.rounded};
}

}  // namespace gfc::ir::mathematics
