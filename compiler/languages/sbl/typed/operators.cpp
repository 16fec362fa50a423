#include "languages/sbl/typed/operators.h"

#include <algorithm>
#include <array>

#include "languages/sbl/typed/collections.h"

namespace gfc::sbl {
namespace {

using ir::Op;

constexpr auto binary_operators = std::to_array<BinaryOperator>({
    {"+", Op::add},
    {"-", Op::subtract},
    {"*", Op::multiply},
    {"/", Op::divide},
    {"%", Op::remainder},
    {"<<", Op::shift_left},
    {">>", Op::shift_right},
    {"&", Op::bit_and},
    {"^", Op::bit_xor},
    {"|", Op::bit_or},
    {"==", Op::equal},
    {"!=", Op::not_equal},
    {"<", Op::less},
    {"<=", Op::less_or_equal},
    {.spelling = ">", .op = Op::less, .is_swapped = true},
    {.spelling = ">=", .op = Op::less_or_equal, .is_swapped = true},
    {.spelling = "and", .op = Op::bit_and, .decided_by = false},
    {.spelling = "or", .op = Op::bit_or, .decided_by = true},
});

bool is_equality(Op op) { return op == Op::equal || op == Op::not_equal; }

bool is_vector(Type type) { return ir::Types::is_vector(type); }

Operand on_numbers(Output output, Op op, Operand left, Operand right) {
  ir::Builder& out = output.out;
  if (left.type != Type::integer || right.type != Type::integer) {
    const std::vector floats{converted(out, left, Type::real), converted(out, right, Type::real)};
    return op == Op::remainder ? output.library.apply(out, ir::Library::Routine::remainder, floats)
                               : out.compute(op, floats);
  }
  if (op == Op::divide || op == Op::remainder)
    out.check(out.compute(Op::not_equal, {right, Operand::integer(0)}), ir::TrapReason::zero_divisor);
  return out.compute(op, {left, right});
}

Operand on_vectors(ir::Builder& out, Op op, Operand left, Operand right) {
  const auto part = [&](Operand value, std::uint32_t axis) {
    return is_vector(value.type) ? out.element(value, axis) : converted(out, value, Type::real);
  };
  const auto component = [&](std::uint32_t axis) { return out.compute(op, {part(left, axis), part(right, axis)}); };
  if (!is_equality(op)) return make_vector(out, is_vector(left.type) ? left.type : right.type, component);
  const Op join = op == Op::equal ? Op::bit_and : Op::bit_or;
  const Operand flat = out.compute(join, {component(0), component(1)});
  return left.type == Type::vector ? flat : out.compute(join, {flat, component(2)});
}

}  // namespace

const BinaryOperator* find_operator(std::string_view spelling) {
  const auto* found = std::ranges::find(binary_operators, spelling, &BinaryOperator::spelling);
  return found == binary_operators.end() ? nullptr : found;
}

bool is_comparison(std::string_view spelling) {
  const BinaryOperator* meaning = find_operator(spelling);
  return meaning != nullptr && ir::is_comparison(meaning->op);
}

std::optional<Type> result_of(const BinaryOperator& op, Type left, Type right) {
  if (is_number(left) && is_number(right)) {
    if (ir::is_comparison(op.op)) return Type::boolean;
    if (left == Type::integer && right == Type::integer) return Type::integer;
    return op.op <= Op::remainder ? std::optional(Type::real) : std::nullopt;
  }
  if (left == right && is_equality(op.op)) return Type::boolean;
  const bool adds_vectors = is_vector(left) && right == left && (op.op == Op::add || op.op == Op::subtract);
  const bool scales_left = is_vector(left) && is_number(right) && (op.op == Op::multiply || op.op == Op::divide);
  const bool scales_right = is_number(left) && is_vector(right) && op.op == Op::multiply;
  return adds_vectors || scales_left || scales_right ? std::optional(scales_right ? right : left) : std::nullopt;
}

bool unary_takes(std::string_view spelling, Type operand) {
  if (spelling == "-") return is_number(operand) || is_vector(operand);
  return operand == (spelling == "not" ? Type::boolean : Type::integer);
}

Operand apply_binary(Output output, const typed::Operation& operation, Operand left, Operand right) {
  ir::Builder& out = output.out;
  const Op op = operation.op->op;
  if (operation.op->is_swapped) std::swap(left, right);
  out.at(operation.span);
  if (out.module().types.is_bulky(left.type)) {
    const Type type = operation.common != Type::none ? operation.common : left.type;
    const Operand is_equal = are_equal(out, {converted(out, left, type)}, {converted(out, right, type)});
    return op == Op::equal ? is_equal : out.compute(Op::bit_xor, {is_equal, Operand::boolean(true)});
  }
  if (operation.common != Type::none)
    return out.compute(op, {out.convert(left, operation.common), out.convert(right, operation.common)});
  if (is_vector(left.type) || is_vector(right.type)) return on_vectors(out, op, left, right);
  return is_number(left.type) ? on_numbers(output, op, left, right) : out.compute(op, {left, right});
}

Operand apply_unary(ir::Builder& out, const typed::Unary& unary, Operand operand) {
  if (!unary.is_negation)
    return out.compute(Op::bit_xor,
                       {operand, operand.type == Type::boolean ? Operand::boolean(true) : Operand::integer(-1)});
  if (!is_vector(operand.type)) return out.compute(Op::negate, {operand});
  return make_vector(out, operand.type,
                     [&](std::uint32_t axis) { return out.compute(Op::negate, {out.element(operand, axis)}); });
}

Operand converted(ir::Builder& out, Operand value, Type wanted) {
  if (value.type == wanted) return value;
  if (out.module().types.is_list(wanted)) return make_list(out, wanted, value);
  return wanted == Type::real ? out.compute(Op::to_real, {value}) : out.convert(value, wanted);
}

}  // namespace gfc::sbl
