#include "ir/evaluate.h"

#include <gfc/detail/arithmetic.h>

namespace gfc::ir {

runtime::bytecode::Op operation_for(Op op, Type type) {
  using Typed = runtime::bytecode::Op;
  const auto for_reals = [&](Typed real, Typed other) { return type == Type::real ? real : other; };
  const auto for_bools = [&](Typed boolean, Typed other) { return type == Type::boolean ? boolean : other; };
  switch (op) {
    case Op::add: return for_reals(Typed::add_real, Typed::add);
    case Op::subtract: return for_reals(Typed::subtract_real, Typed::subtract);
    case Op::multiply: return for_reals(Typed::multiply_real, Typed::multiply);
    case Op::divide: return for_reals(Typed::divide_real, Typed::divide);
    case Op::remainder: return Typed::remainder;
    case Op::negate: return for_reals(Typed::negate_real, Typed::negate);
    case Op::square_root: return Typed::square_root;
    case Op::bit_and: return for_bools(Typed::and_bool, Typed::bit_and);
    case Op::bit_or: return for_bools(Typed::or_bool, Typed::bit_or);
    case Op::bit_xor: return for_bools(Typed::not_equal_bool, Typed::bit_xor);
    case Op::shift_left: return Typed::shift_left;
    case Op::shift_right: return Typed::shift_right;
    case Op::shift_right_unsigned: return Typed::shift_right_unsigned;
    case Op::multiply_high_unsigned: return Typed::multiply_high_unsigned;
    case Op::equal: return for_reals(Typed::equal_real, for_bools(Typed::equal_bool, Typed::equal));
    case Op::not_equal: return for_reals(Typed::not_equal_real, for_bools(Typed::not_equal_bool, Typed::not_equal));
    case Op::less: return for_reals(Typed::less_real, Typed::less);
    case Op::less_or_equal: return for_reals(Typed::less_or_equal_real, Typed::less_or_equal);
    case Op::less_unsigned: return Typed::less_unsigned;
    case Op::select: return for_bools(Typed::select_bool, Typed::select);
    case Op::to_real: return Typed::to_real;
    case Op::to_integer: return Typed::to_integer;
    case Op::canonical: return Typed::canonical;
    default: return for_bools(Typed::copy_bool, Typed::copy);
  }
}

std::uint32_t evaluate(Op op, Type type, std::uint32_t a, std::uint32_t b) {
  namespace machine = runtime::bytecode;
  static constexpr auto functions =
      machine::for_each_computation([]<machine::Op each>() { return machine::compute<each>; });
  return functions.at(static_cast<std::size_t>(operation_for(op, type)))(a, b);
}

std::optional<std::uint32_t> evaluate(Op op, const std::vector<Operand>& operands) {
  const Operand &first = operands.front(), &last = operands.back();
  if (op == Op::select) return operands[first.bits != 0 ? 1 : 2].bits;
  if ((op == Op::divide || op == Op::remainder) && last == Operand::integer(0)) return std::nullopt;
  const std::uint32_t bits = evaluate(op, first.type, first.bits, last.bits);
  const bool gives_real = first.type == Type::real && !is_comparison(op) && op != Op::to_integer;
  return gives_real ? evaluate(Op::canonical, Type::real, bits, bits) : bits;
}

}  // namespace gfc::ir
