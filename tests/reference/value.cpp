#include "reference/value.h"

#include "support/format.h"
#include "support/text.h"

namespace gfc::test::reference {

std::string text_of(const Values& values) {
  std::vector<std::string> texts;
  for (const Value& value : values) texts.push_back(text_of(value));
  return formatted("({})", joined(texts, ", "));
}

std::string text_of(const Value& value) {
  return value.parts.empty() ? std::to_string(value.word) : text_of(value.parts);
}

Value constant_value(const ir::Module& tables, ir::Operand constant) {
  if (!tables.types.is_aggregate(constant.type)) return {constant.as_integer()};
  Value whole;
  for (const ir::Operand part : tables.aggregates[constant.bits]) whole.parts.push_back(constant_value(tables, part));
  if (!tables.types.is_list(constant.type)) return whole;
  Value list = whole.parts[ir::TypeInfo::list_items];
  list.parts.resize(whole.parts[ir::TypeInfo::list_length].word);
  return list;
}

Value zero_value(const ir::Module& tables, ir::Type type) {
  const ir::TypeInfo& info = tables.types[type];
  if (info.kind == SBL_STRUCT) return constant_value(tables, tables.defaults.at(type));
  return info.kind == SBL_ARRAY ? Value{0, Values(info.length, zero_value(tables, info.element))} : Value();
}

Value operate(std::string_view op, const Value& left, const Value& right) {
  const std::int64_t a = left.word, b = right.word;
  if (op == "==") return Value::of(left == right);
  if (op == "!=") return Value::of(left != right);
  if (op == "<") return Value::of(a < b);
  if (op == "<=") return Value::of(a <= b);
  if (op == ">") return Value::of(a > b);
  if (op == ">=") return Value::of(a >= b);
  if (op == "+") return Value::of(a + b);
  if (op == "-") return Value::of(a - b);
  if (op == "*") return Value::of(a * b);
  if (op == "<<") return Value::of(a << (b & 31));
  if (op == ">>") return Value::of(a >> (b & 31));
  if (op == "&") return Value::of(a & b);
  if (op == "^") return Value::of(a ^ b);
  if (op == "|") return Value::of(a | b);
  if (b == 0) throw Trap(ir::TrapReason::zero_divisor);
  return Value::of(op == "/" ? a / b : a % b);
}

Value& part_at(Value& whole, std::int32_t index) {
  if (index < 0 || index >= std::ssize(whole.parts)) throw Trap(ir::TrapReason::bad_index);
  return whole.parts[index];
}

}  // namespace gfc::test::reference
