#pragma once

#include "languages/sbl/check/body.h"

/// What operators and conversions mean for each type. All report their own errors.
namespace gfc::sbl {

inline bool is_number(Type type) { return type == Type::integer || type == Type::real; }

/// An int becomes a float where one is wanted; any other difference is an error at `span`.
Value convert(Body& body, Value value, Type wanted, Span span);
/// For an int or a float.
Operand as_real(ir::Builder& out, Operand number);

Value apply_unary(Body& body, const syntax::Word& op, Value operand);
/// Any operator but `and` and `or`.
Value apply_binary(Body& body, const syntax::Word& op, Value left, Value right);
bool is_comparison(std::string_view op);

/// The vec whose components are `component(0)` and `component(1)`.
Operand make_vector(ir::Builder& out, const auto& component) {
  return out.aggregate(Type::vector, {component(0), component(1)});
}

}  // namespace gfc::sbl
