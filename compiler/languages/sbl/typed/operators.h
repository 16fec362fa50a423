#pragma once

#include "ir/builder.h"
#include "languages/sbl/typed/code.h"

/// What operators and conversions mean. The checker asks which types they take, and lowering has them write their
/// instructions. The builder folds constants, so the same functions also evaluate constant expressions.
namespace gfc::sbl {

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
std::optional<Type> result_of(const BinaryOperator& op, Type left, Type right, const ir::Types& types);
/// Whether `-`, `~` or `not` takes the type, which is then that of its result.
bool unary_takes(std::string_view spelling, Type operand);

/// The operands must have types that the operator takes. Not for `and` or `or`.
Operand apply_binary(ir::Builder& out, const typed::Operation& operation, Operand left, Operand right);
Operand apply_unary(ir::Builder& out, const typed::Unary& unary, Operand operand);
/// The value must have the type already, widen to it, or be an int that is wanted as a float.
Operand converted(ir::Builder& out, Operand value, Type wanted);
/// Converts the elements to those of the array.
Operand make_array(ir::Builder& out, Type array, std::vector<Operand> elements);

/// The vec whose components are `component(0)` and `component(1)`.
Operand make_vector(ir::Builder& out, const auto& component) {
  return out.aggregate(Type::vector, {component(0), component(1)});
}

}  // namespace gfc::sbl
