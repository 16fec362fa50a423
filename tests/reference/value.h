#pragma once

#include <exception>

#include "ir/module.h"

namespace gfc::test::reference {

/// A number, a bool, an entity or a name has only its word. An array, a list or a struct has only its parts.
struct Value {
  std::int32_t word = 0;
  std::vector<Value> parts;

  static Value of(std::int64_t number) { return {static_cast<std::int32_t>(number)}; }
  bool is_true() const { return word != 0; }
  bool operator==(const Value&) const = default;
};
using Values = std::vector<Value>;
using NamedValues = std::map<std::string, Value, std::less<>>;

struct Trap : std::exception {
  explicit Trap(ir::TrapReason its_reason) : reason(its_reason) {}

  ir::TrapReason reason;
};

/// `(1, (2, 3))`.
std::string text_of(const Values& values);
std::string text_of(const Value& value);

Value constant_value(const ir::Module& tables, ir::Operand constant);
/// The first value of a variable that declares none.
Value zero_value(const ir::Module& tables, ir::Type type);
/// For any binary operator but `and` and `or`. Only `==` and `!=` take more than a word.
Value operate(std::string_view op, const Value& left, const Value& right);
/// Traps if the index is out of range.
Value& part_at(Value& whole, std::int32_t index);

}  // namespace gfc::test::reference
