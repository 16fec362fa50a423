#include "languages/sbl/check/operators.h"

#include <algorithm>
#include <array>

#include "languages/sbl/codes.h"

namespace gfc::sbl {
namespace {

using ir::Op;

struct BinaryOperator {
  std::string_view spelling;
  Op op;
  /// `a > b` is `b < a`.
  bool is_swapped = false;
};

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
    {">", Op::less, true},
    {">=", Op::less_or_equal, true},
});

const BinaryOperator* find_operator(std::string_view spelling) {
  const auto* found = std::ranges::find(binary_operators, spelling, &BinaryOperator::spelling);
  return found == binary_operators.end() ? nullptr : found;
}

Value on_numbers(ir::Builder& out, Op op, Operand left, Operand right) {
  if (left.type == Type::integer && right.type == Type::integer) {
    if (op == Op::divide || op == Op::remainder) {
      out.check(out.compute(Op::not_equal, {right, Operand::integer(0)}), ir::TrapReason::zero_divisor);
    }
    return out.compute(op, {left, right});
  }
  if (op > Op::divide && !ir::is_comparison(op)) return std::nullopt;
  return out.compute(op, {as_real(out, left), as_real(out, right)});
}

Value on_vectors(ir::Builder& out, Op op, Operand left, Operand right) {
  const auto part = [&](Operand value, std::uint32_t axis) {
    return value.type == Type::vector ? out.element(value, axis) : as_real(out, value);
  };
  const auto component = [&](std::uint32_t axis) { return out.compute(op, {part(left, axis), part(right, axis)}); };
  if (left.type == right.type && (op == Op::equal || op == Op::not_equal)) {
    return out.compute(op == Op::equal ? Op::bit_and : Op::bit_or, {component(0), component(1)});
  }
  const bool is_defined = left.type == right.type ? op == Op::add || op == Op::subtract
                          : is_number(right.type) ? op == Op::multiply || op == Op::divide
                                                  : is_number(left.type) && op == Op::multiply;
  return is_defined ? Value(make_vector(out, component)) : std::nullopt;
}

std::string_view advice_for(Op op, Type left, Type right) {
  if (left == Type::boolean && right == Type::boolean && (op == Op::bit_and || op == Op::bit_or))
    return "; use `and` or `or`";
  if (left == Type::vector && right == Type::vector && op == Op::multiply) return "; use `dot(a, b)`";
  if (left == Type::text && op == Op::add) return "; `print` joins its arguments";
  return is_number(left) && is_number(right) ? "; it takes ints" : "";
}

}  // namespace

Operand as_real(ir::Builder& out, Operand number) {
  return number.type == Type::real ? number : out.compute(Op::to_real, {number});
}

Value convert(Body& body, Value value, Type wanted, Span span) {
  if (!value || value->type == wanted) return value;
  if (value->type == Type::integer && wanted == Type::real) return as_real(body.out, *value);
  if (body.program.widens(value->type, wanted)) return body.out.convert(*value, wanted);
  Diagnostic& diagnostic = body.report(codes::sbl::wrong_type, span, "this is {}, but {} is needed here",
                                       body.program.describe(value->type), body.program.describe(wanted));
  if (value->type == Type::real && wanted == Type::integer) {
    diagnostic.fixes.push_back({"drop the fraction with `int(…)`", {{span.at_start(), "int("}, {span.at_end(), ")"}}});
    diagnostic.doubt_fixes();
  }
  return std::nullopt;
}

Value apply_unary(Body& body, const syntax::Word& op, Value operand) {
  if (!operand) return operand;
  ir::Builder& out = body.out;
  const Type type = operand->type;
  if (op.text == "not" && type == Type::boolean) return out.compute(Op::bit_xor, {*operand, Operand::boolean(true)});
  if (op.text == "~" && type == Type::integer) return out.compute(Op::bit_xor, {*operand, Operand::integer(-1)});
  if (op.text == "-" && is_number(type)) return out.compute(Op::negate, {*operand});
  if (op.text == "-" && type == Type::vector) {
    return make_vector(out, [&](std::uint32_t axis) { return out.compute(Op::negate, {out.element(*operand, axis)}); });
  }
  body.report(codes::sbl::wrong_type, op.span, "`{}` cannot be used on {}", op.text, body.program.describe(type));
  return std::nullopt;
}

Value apply_binary(Body& body, const syntax::Word& op, Value left, Value right) {
  if (!left || !right) return std::nullopt;
  const BinaryOperator& meaning = *find_operator(op.text);
  Operand first = meaning.is_swapped ? *right : *left, second = meaning.is_swapped ? *left : *right;
  body.out.at(op.span);
  for (const Type common : {first.type, second.type, Type::entity}) {
    const auto fits = [&](Operand side) { return side.type == common || body.program.widens(side.type, common); };
    if (first.type == second.type || !fits(first) || !fits(second)) continue;
    first = body.out.convert(first, common);
    second = body.out.convert(second, common);
  }
  Value result;
  if (is_number(first.type) && is_number(second.type)) {
    result = on_numbers(body.out, meaning.op, first, second);
  } else if (first.type == Type::vector || second.type == Type::vector) {
    result = on_vectors(body.out, meaning.op, first, second);
  } else if (first.type == second.type && !body.program.module.types.is_array(first.type) &&
             (meaning.op == Op::equal || meaning.op == Op::not_equal)) {
    result = body.out.compute(meaning.op, {first, second});
  }
  if (!result) {
    body.report(codes::sbl::wrong_type, op.span, "`{}` cannot be used between {} and {}{}", op.text,
                body.program.describe(left->type), body.program.describe(right->type),
                advice_for(meaning.op, left->type, right->type));
  }
  return result;
}

bool is_comparison(std::string_view op) {
  const BinaryOperator* meaning = find_operator(op);
  return meaning != nullptr && ir::is_comparison(meaning->op);
}

}  // namespace gfc::sbl
