#pragma once

#include "ir/builder.h"
#include "ir/library.h"
#include "languages/sbl/typed/code.h"

/// What operators and conversions mean. The checker asks which types they take, and lowering has them write their
/// instructions. The builder folds constants, so the same functions also evaluate constant expressions.
namespace gfc::sbl {

/// Where the instructions of an operator or a built-in function go.
struct Output {
  ir::Builder& out;
  ir::Library& library;
};

struct BinaryOperator {
  std::string_view spelling;
  ir::Op op;
  /// `a > b` is `b < a`.
  bool is_swapped = false;
  /// For `and` and `or`, the value of the left side that decides the result, so that the right is not evaluated.
  std::optional<bool> decided_by;
};

/// Null if there is none.
const BinaryOperator* find_operator(std::string_view spelling);
bool is_comparison(std::string_view spelling);

inline bool is_number(Type type) { return type == Type::integer || type == Type::real; }

/// Absent where the operator does not take these types. Not for `and` or `or`.
std::optional<Type> result_of(const BinaryOperator& op, Type left, Type right);
/// Whether `-`, `~` or `not` takes the type, which is then that of its result.
bool unary_takes(std::string_view spelling, Type operand);

/// The operands must have types that the operator takes. Not for `and` or `or`.
Operand apply_binary(Output output, const typed::Operation& operation, Operand left, Operand right);
Operand apply_unary(ir::Builder& out, const typed::Unary& unary, Operand operand);
/// The value must have the type already, or one that converts to it.
Operand converted(ir::Builder& out, Operand value, Type wanted);

/// The vec or vec3 whose components are `component(0)` and so on.
Operand make_vector(ir::Builder& out, Type type, const auto& component) {
  std::vector<Operand> components(out.module().types[type].length);
  for (std::uint32_t axis = 0; axis < components.size(); ++axis) components[axis] = component(axis);
  return out.aggregate(type, std::move(components));
}

}  // namespace gfc::sbl
