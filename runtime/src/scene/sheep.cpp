#include <cmath>
#include <span>

#include <gfc/letter_case.h>
#include <gfc/sheep.h>

namespace gfc::runtime::sheep {
namespace {

double number_of(const Value& value) {
  if (const auto* integer = std::get_if<std::int32_t>(&value)) return *integer;
  const auto* real = std::get_if<double>(&value);
  return real != nullptr ? *real : 0;
}

template <typename Number>
Number arithmetic(Op op, Number left, Number right) {
  switch (op) {
    case Op::multiply: return left * right;
    case Op::divide: return right == 0 ? 0 : left / right;
    case Op::remainder: return right == 0 ? 0 : static_cast<Number>(std::fmod(left, right));
    case Op::add: return left + right;
    default: return left - right;
  }
}

bool test(Op op, double left, double right) {
  switch (op) {
    case Op::less: return left < right;
    case Op::less_or_equal: return left <= right;
    case Op::greater: return left > right;
    case Op::greater_or_equal: return left >= right;
    case Op::equal: return left == right;
    case Op::not_equal: return left != right;
    case Op::logical_and: return left != 0 && right != 0;
    default: return left != 0 || right != 0;
  }
}

Value binary(Op op, const Value& left, const Value& right) {
  const auto *left_text = std::get_if<std::string>(&left), *right_text = std::get_if<std::string>(&right);
  if ((op == Op::equal || op == Op::not_equal) && (left_text == nullptr) != (right_text == nullptr))
    return std::int32_t{op == Op::not_equal};
  if (op > Op::subtract) {
    const bool result = left_text != nullptr && right_text != nullptr
                            ? test(op, folded(*left_text).compare(folded(*right_text)), 0)
                            : test(op, number_of(left), number_of(right));
    return std::int32_t{result};
  }
  const auto *left_integer = std::get_if<std::int32_t>(&left), *right_integer = std::get_if<std::int32_t>(&right);
  if (left_integer == nullptr || right_integer == nullptr) return arithmetic(op, number_of(left), number_of(right));
  return static_cast<std::int32_t>(arithmetic<std::int64_t>(op, *left_integer, *right_integer));
}

}  // namespace

Value evaluate(const Step& step, std::span<const Value> operands, const Host& host) {
  switch (step.op) {
    case Op::integer: return static_cast<std::int32_t>(step.number);
    case Op::real: return step.number;
    case Op::text: return step.text;
    case Op::call: return host(step.text, operands);
    case Op::negate: return binary(Op::subtract, 0, operands[0]);
    case Op::logical_not: return std::int32_t{number_of(operands[0]) == 0};
    default: return binary(step.op, operands[0], operands[1]);
  }
}

std::size_t operand_count(const Step& step) {
  if (step.op == Op::call) return static_cast<std::size_t>(step.number);
  return step.op < Op::call ? 0 : step.op <= Op::logical_not ? 1 : 2;
}

bool is_well_formed(const Condition& condition) {
  std::size_t depth = 0;
  for (const Step& step : condition) {
    const bool fits = step.op == Op::real || (step.number >= 0 && step.number <= INT32_MAX);
    if (step.op > Op::logical_or || !fits || operand_count(step) > depth) return false;
    depth = depth - operand_count(step) + 1;
  }
  return condition.empty() || depth == 1;
}

bool holds(const Condition& condition, const Host& host) {
  std::vector<Value> stack;
  for (const Step& step : condition) {
    Value result = evaluate(step, std::span(stack).last(operand_count(step)), host);
    stack.resize(stack.size() - operand_count(step));
    stack.push_back(std::move(result));
  }
  return stack.empty() || number_of(stack.back()) != 0;
}

std::string folded(std::string_view name) { return change_case(name, 'A', 'a'); }

}  // namespace gfc::runtime::sheep
