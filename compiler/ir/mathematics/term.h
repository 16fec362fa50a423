#pragma once

#include <functional>
#include <limits>

#include "ir/builder.h"

namespace gfc::ir::mathematics {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// For an exponent from 0 to 1023.
constexpr double two_to_the(int exponent) { return exponent == 0 ? 1 : 2 * two_to_the(exponent - 1); }

/// An operand with operators, so that formulas read as formulas. Within one formula, C++ may evaluate operands in any
/// order; the instructions are pure, so only the text of the IR could differ between compilers.
struct Term {
  std::reference_wrapper<Builder> builder;
  Operand value;

  Term with(Op op, Term other) const { return {builder, builder.get().compute(op, {value, other.value})}; }
  Term with(Op op, double constant) const { return with(op, number(constant)); }
  Term after(Op op) const { return {builder, builder.get().compute(op, {value})}; }
  Term number(double constant) const {
    return {builder, value.type == Type::real ? Operand::real(static_cast<float>(constant))
                                              : Operand::integer(static_cast<std::int64_t>(constant))};
  }
  Term integer(std::int64_t constant) const { return {builder, Operand::integer(constant)}; }
  Term to_integer() const { return after(Op::to_integer); }
  Term to_real() const { return after(Op::to_real); }
  Term equals(const auto& other) const { return with(Op::equal, other); }
  Term choose(Term if_true, Term if_false) const {
    return {builder, builder.get().compute(Op::select, {value, if_true.value, if_false.value})};
  }

  Term operator+(const auto& other) const { return with(Op::add, other); }
  Term operator-(const auto& other) const { return with(Op::subtract, other); }
  Term operator*(const auto& other) const { return with(Op::multiply, other); }
  Term operator/(const auto& other) const { return with(Op::divide, other); }
  Term operator<(const auto& other) const { return with(Op::less, other); }
  Term operator<=(const auto& other) const { return with(Op::less_or_equal, other); }
  Term operator%(const auto& other) const { return with(Op::remainder, other); }
  Term operator&(const auto& other) const { return with(Op::bit_and, other); }
  Term operator|(const auto& other) const { return with(Op::bit_or, other); }
  Term operator<<(const auto& other) const { return with(Op::shift_left, other); }
  Term operator>>(const auto& other) const { return with(Op::shift_right, other); }
  Term operator-() const { return after(Op::negate); }
};

Term magnitude(Term x);
/// From `-limit` to `limit`. A NaN stays one.
Term clamped(Term x, double limit);
/// `terms` start with the constant one.
Term polynomial(Term x, std::initializer_list<double> terms);

}  // namespace gfc::ir::mathematics
