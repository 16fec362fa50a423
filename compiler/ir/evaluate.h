#pragma once

#include <algorithm>
#include <cmath>

#include "ir/instructions.h"

/// What the pure instructions give: the definition that every engine must agree with. An only operand is given twice.
namespace gfc::ir {

/// A NaN may have any bits, until it is made canonical.
inline std::uint32_t evaluate_on_reals(Op op, float a, float b) {
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  switch (op) {
    case Op::add: return bits(a + b);
    case Op::subtract: return bits(a - b);
    case Op::multiply: return bits(a * b);
    case Op::divide: return bits(a / b);
    case Op::negate: return bits(-a);
    case Op::square_root: return bits(std::sqrt(a));
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::less: return a < b;
    case Op::less_or_equal: return a <= b;
    case Op::to_integer:
      return std::isnan(a) ? 0 : static_cast<std::int32_t>(std::clamp<double>(a, INT32_MIN, INT32_MAX));
    default: return std::isnan(a) ? canonical_nan : bits(a);
  }
}

/// An int's divisor must not be zero.
inline std::uint32_t evaluate_on_words(Op op, std::uint32_t a, std::uint32_t b) {
  // Wide enough for the least int divided by -1.
  const std::int64_t signed_a = static_cast<std::int32_t>(a), signed_b = static_cast<std::int32_t>(b);
  const std::uint32_t shift = b % 32;
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return static_cast<std::uint32_t>(signed_a / signed_b);
    case Op::remainder: return static_cast<std::uint32_t>(signed_a % signed_b);
    case Op::negate: return 0 - a;
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::shift_left: return a << shift;
    case Op::shift_right: return static_cast<std::uint32_t>(signed_a >> shift);
    case Op::shift_right_unsigned: return a >> shift;
    case Op::multiply_high_unsigned: return static_cast<std::uint32_t>(std::uint64_t{a} * b >> 32U);
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::less: return signed_a < signed_b;
    case Op::less_or_equal: return signed_a <= signed_b;
    case Op::less_unsigned: return a < b;
    case Op::to_real: return std::bit_cast<std::uint32_t>(static_cast<float>(signed_a));
    default: return a;
  }
}

/// For any but `select`. `type` is the operands'.
inline std::uint32_t evaluate(Op op, Type type, std::uint32_t a, std::uint32_t b) {
  return type == Type::real ? evaluate_on_reals(op, std::bit_cast<float>(a), std::bit_cast<float>(b))
                            : evaluate_on_words(op, a, b);
}

/// For scalar constants, whose NaNs are canonical. Nothing for an int divided by zero.
inline std::optional<std::uint32_t> evaluate(Op op, const std::vector<Operand>& operands) {
  const Operand &first = operands.front(), &last = operands.back();
  if (op == Op::select) return operands[first.bits != 0 ? 1 : 2].bits;
  if ((op == Op::divide || op == Op::remainder) && last == Operand::integer(0)) return std::nullopt;
  const std::uint32_t bits = evaluate(op, first.type, first.bits, last.bits);
  const bool gives_real = first.type == Type::real && !is_comparison(op) && op != Op::to_integer;
  return gives_real ? evaluate(Op::canonical, Type::real, bits, bits) : bits;
}

}  // namespace gfc::ir
