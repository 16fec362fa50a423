// Checks literals, arrays, operators and conversions, and hands the other expressions on.

#include <algorithm>
#include <cmath>

#include "core/decimal_comma.h"
#include "languages/sbl/check/advice.h"
#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/syntax/durations.h"
#include "support/limits.h"

namespace gfc::sbl {
namespace {

/// Room for a few operators at each level of brackets.
constexpr std::size_t deepest_expression = 4 * limits::nesting + 8;

/// Each makes the typed tree a level deeper.
constexpr std::size_t most_tests_in_a_row = 4;

typed::Expression constant_at(Span span, Operand value) { return {span, value.type, typed::Literal{value}}; }

bool is_none(const typed::Expression& value) {
  const auto* literal = value.as<typed::Literal>();
  return literal != nullptr && literal->value.type == Type::entity;
}

/// Beyond what converts, `none` is any monster, and `self` is the running monster's kind.
bool fits(const BodyChecker& body, const typed::Expression& value, Type wanted) {
  if (body.program.converts(value.type, wanted)) return true;
  const auto kind = body.program.handles.find(wanted);
  if (kind == body.program.handles.end()) return false;
  const auto* property = value.as<typed::Property>();
  const bool is_self = property != nullptr && *property == typed::Property::self && body.monster() != nullptr;
  return is_none(value) || (is_self && body.monster()->is_a(*kind->second));
}

/// Has a case for each form of an expression.
class ExpressionChecker {
 public:
  ExpressionChecker(BodyChecker& body, const syntax::Expression& written, std::optional<Type> hint)
      : body_(body), types_(body.program.tables.types), written_(written), span_(written.span), hint_(hint) {}

  typed::Expression operator()(const syntax::Name& /*name*/) { return check_place(body_, written_); }
  typed::Expression operator()(const syntax::Access& /*access*/) { return check_place(body_, written_); }
  typed::Expression operator()(const syntax::Call& call) { return check_call(body_, call, span_); }
  typed::Expression operator()(const syntax::Method& method) { return check_method(body_, method, span_); }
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
    body_.report(codes::sbl::wrong_type, unary.op, "`{}` cannot be used on {}{}", op, body_.program.describe(type),
                 op == "not" ? advice_for_conversion(body_.program, type, Type::boolean) : "");
    return error_with(std::move(operand));
  }

  typed::Expression operator()(const syntax::Array& array) {
    const std::vector<syntax::Expression>& written = array.elements;
    for (std::size_t i = 1; i < written.size(); ++i)
      warn_of_decimal_comma(written[i - 1].span, written[i].span, body_.checker.diagnostics);
    const bool is_list = hint_ && types_.is_list(*hint_);
    std::optional<Type> wanted;
    if (is_list || (hint_ && types_.is_array(*hint_))) wanted = types_[*hint_].element;
    std::vector<typed::Expression> elements;
    elements.reserve(written.size());
    for (const syntax::Expression& element : written) {
      if (elements.emplace_back(check_value(body_, element, wanted)).is_error()) return error_in(std::move(elements));
    }
    const std::optional<Type> type = is_list ? list_for(elements.size()) : array_for(elements, written);
    if (!type) return error_in(std::move(elements));
    return {span_, *type, typed::Array{std::move(elements)}};
  }

  typed::Expression operator()(const syntax::Conditional& conditional) {
    std::vector<typed::Expression> parts;
    parts.reserve(conditional.parts.size());
    std::vector<const typed::Expression*> values;
    std::vector<Span> spans;
    for (const syntax::Expression& part : conditional.parts) {
      const bool is_condition = parts.size() % 2 == 0 && &part != &conditional.parts.back();
      const std::size_t is_optional = parts.empty() ? 0 : 1;
      body_.short_circuit_depth += is_optional;
      parts.push_back(check_value(body_, part, is_condition ? Type::boolean : hint_));
      body_.short_circuit_depth -= is_optional;
      if (is_condition) continue;
      values.push_back(&parts.back());
      spans.push_back(part.span);
    }
    const std::optional<Type> type =
        std::ranges::any_of(parts, &typed::Expression::is_error) ? std::nullopt : common_type(body_, values, spans);
    if (!type) return error_in(std::move(parts));
    return {span_, *type, typed::Conditional{std::move(parts)}};
  }

 private:
  std::optional<Type> list_for(std::size_t length) {
    if (length <= types_[*hint_].length) return hint_;
    body_.report(codes::sbl::wrong_type, span_, "this has {}, but {} has room for only {}", counted(length, "element"),
                 body_.program.describe(*hint_), types_[*hint_].length);
    return std::nullopt;
  }

  std::optional<Type> array_for(const std::vector<typed::Expression>& elements,
                                const std::vector<syntax::Expression>& written) {
    if (elements.empty()) {
      body_.report(codes::sbl::wrong_type, span_,
                   "`[]` is an empty list, and needs a list's type, as in `var seen: [entity; ..8] = []`");
      return std::nullopt;
    }
    std::vector<const typed::Expression*> values;
    std::vector<Span> spans;
    for (std::size_t i = 0; i < elements.size(); ++i) {
      values.push_back(&elements[i]);
      spans.push_back(written[i].span);
    }
    const std::optional<Type> common = common_type(body_, values, spans);
    return common ? body_.checker.array_of(*common, std::ssize(elements), span_) : std::nullopt;
  }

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

/// For the last of a chain's links, which has no error. `left` is the type of all that comes before it.
void note_divisions(BodyChecker& body, const typed::Expression& first, std::span<const typed::Link> links, Type left,
                    Span right_text) {
  IntDivisions& divisions = body.checker.divisions;
  const auto& [operation, right] = links.back();
  if (left == Type::integer && right.type == Type::integer) {
    divisions.add_operation(body.heading(), operation.span, right_text);
  } else if (left == Type::integer) {
    divisions.make_float(body.program.tables, first, links.first(links.size() - 1));
  } else if (right.type == Type::integer) {
    divisions.make_float(body.program.tables, right);
  }
}

/// `type` is that of the chain so far, which lies in `left`. It becomes that of the chain with this link.
typed::Link check_link(BodyChecker& body, const syntax::Link& link, Span left, std::optional<Type>& type) {
  const BinaryOperator& op = *find_operator(link.op.text());
  if (!op.decided_by) {
    typed::Expression right = check_operand(body, link.operand, type);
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
  return require_value(body, check_any(body, written, wanted), written.span, wanted);
}

typed::Expression require_value(BodyChecker& body, typed::Expression checked, Span span, std::optional<Type> wanted) {
  if (type_of(checked) == Type::none) {
    body.report(codes::sbl::wrong_type, span, "`{}` gives no value", excerpt(checked.span.text()));
    return error_with(std::move(checked));
  }
  if (!wanted || checked.type == wanted) return checked;
  return convert(body, std::move(checked), *wanted, span);
}

bool require_convertible(BodyChecker& body, Type from, Type wanted, Span span) {
  const Program& program = body.program;
  if (program.converts(from, wanted)) return true;
  const bool needs_cast = program.handles.contains(wanted) && program.widens(wanted, from);
  Diagnostic& diagnostic = body.report(codes::sbl::wrong_type, span, "this is {}, but {} is needed here{}",
                                       program.describe(from), program.describe(wanted),
                                       needs_cast ? formatted("; write `as {}` after it", program.name_of(wanted))
                                                  : std::string(advice_for_conversion(program, from, wanted)));
  if (needs_cast) {
    diagnostic.fixes.push_back(
        {"take it as one, or else as `none`",
         {{span.at_start(), "("}, {span.at_end(), formatted(" as {})", program.name_of(wanted))}},
         true});
  }
  if (from == Type::real && wanted == Type::integer) {
    diagnostic.fixes.push_back({"drop the fraction with `int(…)`", {{span.at_start(), "int("}, {span.at_end(), ")"}}});
    diagnostic.doubt_fixes();
  }
  return false;
}

typed::Expression convert(BodyChecker& body, typed::Expression value, Type wanted, Span span) {
  if (value.is_error() || value.type == wanted) return value;
  if (!fits(body, value, wanted) && !require_convertible(body, value.type, wanted, span))
    return error_with(std::move(value));
  if (wanted == Type::real) body.checker.divisions.make_float(body.program.tables, value);
  return {span, wanted, typed::Conversion{Box(std::move(value))}};
}

std::optional<Type> common_type(BodyChecker& body, std::span<const typed::Expression* const> values,
                                std::span<const Span> spans) {
  const Program& program = body.program;
  const auto typed_first = std::ranges::find_if_not(values, [](const auto* value) { return is_none(*value); });
  Type common =
      (typed_first != values.end() && program.handles.contains((*typed_first)->type) ? *typed_first : values.front())
          ->type;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Type type = values[i]->type;
    while (!fits(body, *values[i], common) && program.handles.contains(common) && program.widens(type, Type::entity)) {
      const Monster* parent = program.handles.at(common)->parent;
      common = parent != nullptr ? body.checker.handle_of(*parent) : Type::entity;
    }
    if (fits(body, *values[i], common)) continue;
    if (!program.converts(common, type) && !require_convertible(body, type, common, spans[i])) return std::nullopt;
    common = type;
  }
  if (common != Type::real) return common;
  for (const typed::Expression* value : values) body.checker.divisions.make_float(body.program.tables, *value);
  return common;
}

typed::Expression check_operand(BodyChecker& body, const syntax::Expression& written, std::optional<Type> left) {
  const bool takes_its_type =
      left && written.as<syntax::Array>() != nullptr && body.program.tables.types.is_bulky(*left);
  return check_value(body, written, takes_its_type ? left : std::nullopt);
}

CheckedOperation check_operation(BodyChecker& body, const BinaryOperator& op, Span span, std::optional<Type> left,
                                 std::optional<Type> right) {
  CheckedOperation checked{{&op, span}};
  if (!left || !right) return checked;
  const Program& program = body.program;
  Type& common = checked.operation.common;
  for (const Type candidate : {*left, *right, Type::entity}) {
    const bool suits_both = program.converts(*left, candidate) && program.converts(*right, candidate);
    if (left != right && common == Type::none && !is_number(candidate) && suits_both) common = candidate;
  }
  checked.result = common != Type::none ? result_of(op, common, common) : result_of(op, *left, *right);
  if (!checked.result) {
    body.report(codes::sbl::wrong_type, span, "`{}` cannot be used between {} and {}{}", op.spelling,
                program.describe(*left), program.describe(*right), advice_for_operator(program, op.op, *left, *right));
  }
  return checked;
}

typed::Expression check_chain(BodyChecker& body, const syntax::Chain& chain, std::size_t link_count) {
  typed::Expression first = check_value(body, *chain.first);
  std::optional<Type> type = type_of(first);
  Span span = chain.first->span;
  std::vector<typed::Link> links;
  links.reserve(link_count);
  const auto so_far = [&]() -> typed::Expression {
    if (links.empty() && (type || first.is_error())) return std::move(first);
    if (type) return {span, *type, typed::Chain{Box(std::move(first)), std::exchange(links, {})}};
    std::vector<typed::Expression> parts;
    parts.push_back(std::move(first));
    for (typed::Link& link : std::exchange(links, {})) parts.push_back(std::move(link.operand));
    return error_in(std::move(parts));
  };
  std::size_t depth = 0;
  for (const syntax::Link& link : std::span(chain.links).first(link_count)) {
    if (type && !links.empty() && ir::is_comparison(links.back().operation.op->op) && is_comparison(link.op.text())) {
      body.report(codes::sbl::syntax, link.op, "comparisons do not chain; join two of them with `and`");
      type.reset();
      break;
    }
    if (find_operator(link.op.text()) != nullptr) {
      const std::optional<Type> left = type;
      links.push_back(check_link(body, link, span, type));
      if (type) note_divisions(body, first, links, *left, link.operand.span);
    } else if (++depth > most_tests_in_a_row) {
      body.report(codes::nested_too_deep, link.op, "`is`, `as` and `in` are chained more than {} times here",
                  most_tests_in_a_row);
      type.reset();
      break;
    } else {
      first = (link.op.text() == "in" ? check_membership : check_kind_test)(body, so_far(), link, span);
      type = type_of(first);
    }
    span = span.through(link.operand.span);
  }
  return so_far();
}

}  // namespace gfc::sbl
