#include "ir/instructions.h"

#include <array>

namespace gfc::ir {

std::string_view name_of(Op op) {
  // clang-format off
  static constexpr auto names = std::to_array<std::string_view>({
      "add", "subtract", "multiply", "divide", "remainder", "negate", "square_root",
      "and", "or", "xor", "shift_left", "shift_right", "shift_right_unsigned", "multiply_high_unsigned",
      "equal", "not_equal", "less", "less_or_equal", "less_unsigned", "select", "to_float", "to_int", "canonical", "copy",
      "zero", "load", "store", "call", "call_extern", "send", "find", "spawn", "note", "print",
      "check", "check_range", "keep", "spend", "wait",
      "jump", "branch", "switch", "return", "race", "together", "join", "defer", "end_deferred", "run_deferred",
      "goto", "interrupt", "stop"});
  // clang-format on
  static_assert(names.size() == static_cast<std::size_t>(Op::stop) + 1);
  return names.at(static_cast<std::size_t>(op));
}

std::string_view describe(TrapReason reason) {
  switch (reason) {
    case TrapReason::zero_divisor: return "division by zero";
    case TrapReason::bad_index: return "index out of range";
    case TrapReason::bad_value_from_host: return "enum or text from the host out of range";
    case TrapReason::runaway: return "too many steps of work in one tick or handler";
    case TrapReason::too_many_sends: return "too many sends in one tick or handler";
    case TrapReason::not_spawned: return "the monster has not been spawned";
    case TrapReason::too_many_monsters: return "too many monsters for one test";
    case TrapReason::no_such_monster: return "this is none, or a monster that was removed or is of another kind";
    case TrapReason::missing_parameter: return "this parameter has no default, and was not given";
    case TrapReason::bad_length: return "length of a list out of range";
    case TrapReason::failed_assertion: return "assertion failed";
  }
  return {};
}

Type result_type(Op op, const std::vector<Operand>& operands) {
  if (is_comparison(op)) return Type::boolean;
  return op == Op::to_real ? Type::real : op == Op::to_integer ? Type::integer : operands.back().type;
}

}  // namespace gfc::ir
