// Checks literals, arrays, operators and conversions, and hands the other expressions on.

#include <algorithm>
#include <cmath>

#include "core/decimal_comma.h"
#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/syntax/durations.h"
#include "support/limits.h"

namespace gfc::sbl {
namespace {

/// Room for a few operators at each level of brackets.
constexpr std::size_t deepest_expression = 4 * limits::nesting + 8;

typed::Expression constant_at(Span span, Operand value) { return {span, value.type, typed::Literal{value}}; }

std::string_view advice_for(ir::Op op, Type left, Type right) {
  using ir::Op;
  if (left == Type::boolean && right == Type::boolean && (op == Op::bit_and || op == Op::bit_or))
    return "; use `and` or `or`";
  if (left == Type::vector && right == Type::vector && op == Op::multiply) return "; use `dot(a, b)`";
  if (left == Type::text && op == Op::add) return "; `print` joins its arguments";
  return is_number(left) && is_number(right) ? "; it takes ints" : "";
}

/// Has a case for each form of an expression.
class ExpressionChecker {
 public:
  ExpressionChecker(BodyChecker& body, const syntax::Expression& written, std::optional<Type> hint)
      : body_(body), types_(body.program.tables.types), written_(written), span_(written.span), hint_(hint) {}

  typed::Expression operator()(const syntax::Name& /*name*/) { return check_place(body_, written_); }
  typed::Expression operator()(const syntax::Access& /*access*/) { return check_place(body_, written_); }
  typed::Expression operator()(const syntax::Call& call) { return check_call(body_, call, span_); }
  typed::Expression operator()(const syntax::Spawn& spawn) { return check_spawn(body_, spawn, span_); }
  typed::Expression operator()(const syntax::Chain& chain) { return check_chain(body_, chain, chain.links.size()); }

  typed::Expression operator()(const syntax::Text& text) {
    return constant_at(span_, Operand::constant(Type::text, types_.add_text(text.value)));
  }

  typed::Expression operator()(const syntax::Literal& literal) {
    using enum syntax::Literal::Kind;
    if (literal.kind == boolean) return constant_at(span_, Operand::boolean(literal.number != 0));
    if (literal.kind == duration) return whole_number(ticks_in(literal.number, body_.program.tick_rate), span_);
    if (literal.kind == integer) return whole_number(literal.number, span_);
    const auto number = static_cast<float>(literal.number);
    if (std::isfinite(number)) return constant_at(span_, Operand::real(number));
    body_.report(codes::sbl::out_of_range, span_, "this is too large for a float");
    return error_with();
  }

  typed::Expression operator()(const syntax::Unary& unary) {
    const std::string_view op = unary.op.text();
    // The least int has no positive counterpart.
    const auto* literal = unary.operand->as<syntax::Literal>();
    if (op == "-" && literal != nullptr && literal->kind == syntax::Literal::Kind::integer && literal->number > 0)
      return whole_number(-literal->number, unary.operand->span);

    typed::Expression operand = check_value(body_, *unary.operand);
    if (operand.is_error()) return operand;
    const Type type = operand.type;
    if (unary_takes(op, type)) return {span_, type, typed::Unary{op == "-", Box(std::move(operand))}};
    body_.report(codes::sbl::wrong_type, unary.op, "`{}` cannot be used on {}", op, body_.program.describe(type));
    return error_with(std::move(operand));
  }

  typed::Expression operator()(const syntax::Array& array) {
    const std::vector<syntax::Expression>& written = array.elements;
    for (std::size_t i = 1; i < written.size(); ++i)
      warn_of_decimal_comma(written[i - 1].span, written[i].span, body_.checker.diagnostics);
    std::optional<Type> wanted;
    if (hint_ && types_.is_array(*hint_)) wanted = types_[*hint_].element;
    std::vector<typed::Expression> elements;
    elements.reserve(written.size());
    for (const syntax::Expression& element : written) {
      if (elements.emplace_back(check_value(body_, element, wanted)).is_error()) return error_in(std::move(elements));
    }
    const bool has_real = std::ranges::count(elements, Type::real, &typed::Expression::type) != 0;
    const Type common = has_real && is_number(elements.front().type) ? Type::real : elements.front().type;
    for (std::size_t i = 0; i < elements.size(); ++i) {
      if (!require_convertible(body_, elements[i].type, common, written[i].span)) return error_in(std::move(elements));
    }
    const std::optional<Type> type = body_.checker.array_of(common, std::ssize(elements), span_);
    if (!type) return error_in(std::move(elements));
    return {span_, *type, typed::Array{std::move(elements)}};
  }

 private:
  typed::Expression whole_number(double number, Span span) {
    if (number >= INT32_MIN && number <= INT32_MAX)
      return constant_at(span, Operand::integer(static_cast<std::int32_t>(number)));
    body_.report(codes::sbl::out_of_range, span, "this is beyond an int, which runs from {} to {}", INT32_MIN,
                 INT32_MAX);
    return error_with();
  }

  BodyChecker& body_;
  ir::Types& types_;
  const syntax::Expression& written_;
  Span span_;
  std::optional<Type> hint_;
};

/// `type` is that of the chain so far, which lies in `left`. It becomes that of the chain with this link.
typed::Link check_link(BodyChecker& body, const syntax::Link& link, Span left, std::optional<Type>& type) {
  const BinaryOperator& op = *find_operator(link.op.text());
  if (!op.decided_by) {
    typed::Expression right = check_value(body, link.operand);
    const auto [operation, result] = check_operation(body, op, link.op, type, type_of(right));
    type = result;
    return {operation, std::move(right)};
  }
  if (type && !require_convertible(body, *type, Type::boolean, left)) type.reset();
  ++body.short_circuit_depth;
  typed::Expression right = check_value(body, link.operand, Type::boolean);
  --body.short_circuit_depth;
  if (right.is_error()) type.reset();
  return {{&op, link.op}, std::move(right)};
}

}  // namespace

typed::Expression check_any(BodyChecker& body, const syntax::Expression& written, std::optional<Type> hint) {
  std::size_t& depth = body.checker.depth;
  if (depth == deepest_expression) {
    body.report(codes::nested_too_deep, written.span, "this is nested deeper than the limit of {} levels",
                limits::nesting);
    return error_with();
  }
  ++depth;
  typed::Expression result = std::visit(ExpressionChecker(body, written, hint), written.form);
  --depth;
  return result;
}

typed::Expression check_value(BodyChecker& body, const syntax::Expression& written, std::optional<Type> wanted) {
  typed::Expression result = check_any(body, written, wanted);
  if (type_of(result) == Type::none) {
    body.report(codes::sbl::wrong_type, written.span, "`{}` gives no value",
                excerpt(written.as<syntax::Call>()->callee.text()));
    return error_with(std::move(result));
  }
  if (!wanted || result.type == wanted) return result;
  return convert(body, std::move(result), *wanted, written.span);
}

bool require_convertible(BodyChecker& body, Type from, Type wanted, Span span) {
  if (from == wanted || (from == Type::integer && wanted == Type::real) || body.program.widens(from, wanted))
    return true;
  Diagnostic& diagnostic = body.report(codes::sbl::wrong_type, span, "this is {}, but {} is needed here",
                                       body.program.describe(from), body.program.describe(wanted));
  if (from == Type::real && wanted == Type::integer) {
    diagnostic.fixes.push_back({"drop the fraction with `int(…)`", {{span.at_start(), "int("}, {span.at_end(), ")"}}});
    diagnostic.doubt_fixes();
  }
  return false;
}

typed::Expression convert(BodyChecker& body, typed::Expression value, Type wanted, Span span) {
  if (value.is_error() || value.type == wanted) return value;
  if (!require_convertible(body, value.type, wanted, span)) return error_with(std::move(value));
  return {span, wanted, typed::Conversion{Box(std::move(value))}};
}

CheckedOperation check_operation(BodyChecker& body, const BinaryOperator& op, Span span, std::optional<Type> left,
                                 std::optional<Type> right) {
  CheckedOperation checked{{&op, span}};
  if (!left || !right) return checked;
  const Program& program = body.program;
  Type& common = checked.operation.common;
  for (const Type candidate : {*left, *right, Type::entity}) {
    const auto fits = [&](Type side) { return side == candidate || program.widens(side, candidate); };
    if (left != right && common == Type::none && fits(*left) && fits(*right)) common = candidate;
  }
  checked.result = common != Type::none ? result_of(op, common, common, program.tables.types)
                                        : result_of(op, *left, *right, program.tables.types);
  if (!checked.result) {
    body.report(codes::sbl::wrong_type, span, "`{}` cannot be used between {} and {}{}", op.spelling,
                program.describe(*left), program.describe(*right), advice_for(op.op, *left, *right));
  }
  return checked;
}

typed::Expression check_chain(BodyChecker& body, const syntax::Chain& chain, std::size_t link_count) {
  typed::Expression first = check_value(body, *chain.first);
  if (link_count == 0) return first;
  std::optional<Type> type = type_of(first);
  Span span = chain.first->span;
  std::vector<typed::Link> links;
  links.reserve(link_count);
  for (const syntax::Link& link : std::span(chain.links).first(link_count)) {
    if (type && !links.empty() && ir::is_comparison(links.back().operation.op->op) && is_comparison(link.op.text())) {
      body.report(codes::sbl::syntax, link.op, "comparisons do not chain; join two of them with `and`");
      type.reset();
      break;
    }
    links.push_back(check_link(body, link, span, type));
    span = span.through(link.operand.span);
  }
  if (type) return {span, *type, typed::Chain{Box(std::move(first)), std::move(links)}};
  std::vector<typed::Expression> parts;
  parts.push_back(std::move(first));
  for (typed::Link& link : links) parts.push_back(std::move(link.operand));
  return error_in(std::move(parts));
}

}  // namespace gfc::sbl
