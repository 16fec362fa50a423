// Evaluates constant expressions.

#include <algorithm>

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/typed/builtins.h"
#include "languages/sbl/typed/collections.h"

namespace gfc::sbl {
namespace {

/// Applies each operation as lowering would, with a builder whose instructions are thrown away. So an expression is
/// constant here exactly if it needs no instruction there, and has the same bits.
class ConstantFolder {
 public:
  explicit ConstantFolder(ir::Module& tables) : out_(tables, {}, {}) {}

  std::optional<Operand> fold(const typed::Expression& expression) {
    const Operand value = std::visit([&](const auto& form) { return value_of(form, expression); }, expression.form);
    return value.is_constant() ? std::optional(value) : std::nullopt;
  }

 private:
  /// Each of these gives an operand that is no constant where the expression is none.
  static Operand value_of(const auto& /*form*/, const typed::Expression& /*whole*/) { return {}; }

  static Operand value_of(const typed::Literal& literal, const typed::Expression& /*whole*/) { return literal.value; }

  static Operand value_of(const typed::Variable& variable, const typed::Expression& /*whole*/) {
    return variable.symbol->constant.value_or(Operand());
  }

  Operand value_of(const typed::Access& access, const typed::Expression& /*whole*/) {
    Operand value = fold(*access.base).value_or(Operand());
    for (const typed::Step& step : access.steps) {
      if (const auto* member = std::get_if<typed::Step::Member>(&step.form)) {
        value = member->may_vary ? Operand() : member->symbol->constant.value_or(Operand());
      } else if (std::holds_alternative<typed::Property>(step.form)) {
        value = {};
      } else if (value.is_constant()) {
        const Operand index = index_of(step);
        const bool is_field = std::holds_alternative<typed::Step::Field>(step.form);
        const bool is_in_range = index.is_constant() && (is_field || index.bits < length_of(out_, {value}).bits);
        value = !is_in_range ? Operand()
                : is_field   ? out_.load({value, {index}})
                             : out_.load(element_of(out_.module(), {value}, index));
      }
    }
    return value;
  }

  Operand index_of(const typed::Step& step) {
    if (const auto* field = std::get_if<typed::Step::Field>(&step.form)) return Operand::integer(field->index);
    const auto* element = std::get_if<typed::Step::Index>(&step.form);
    return element != nullptr ? fold(*element->index).value_or(Operand()) : Operand();
  }

  Operand value_of(const typed::Array& array, const typed::Expression& whole) {
    std::optional<std::vector<Operand>> elements = fold_all(array.elements);
    return elements ? make_array(out_, whole.type, std::move(*elements)) : Operand();
  }

  Operand value_of(const typed::Conversion& conversion, const typed::Expression& whole) {
    const std::optional<Operand> operand = fold(*conversion.operand);
    return operand ? converted(out_, *operand, whole.type) : Operand();
  }

  Operand value_of(const typed::Unary& unary, const typed::Expression& /*whole*/) {
    const std::optional<Operand> operand = fold(*unary.operand);
    return operand ? apply_unary(out_, unary, *operand) : Operand();
  }

  Operand value_of(const typed::Chain& chain, const typed::Expression& /*whole*/) {
    Operand value = fold(*chain.first).value_or(Operand());
    for (const auto& [operation, operand] : chain.links) {
      if (!value.is_constant()) break;
      const std::optional<bool> decided_by = operation.op->decided_by;
      if (decided_by && value == Operand::boolean(*decided_by)) continue;
      const std::optional<Operand> right = fold(operand);
      if (!right) return {};
      value = decided_by ? *right : apply_binary({out_, library_}, operation, value, *right);
    }
    return value;
  }

  Operand value_of(const typed::BuiltinCall& call, const typed::Expression& whole) {
    if (call.builtin->takes == Builtin::Takes::array) {
      const typed::Expression& items = call.arguments.front();
      if (out_.module().types.is_array(items.type)) return Operand::integer(out_.module().types[items.type].length);
      const std::optional<Operand> list = fold(items);
      return list ? length_of(out_, {*list}) : Operand();
    }
    std::optional<std::vector<Operand>> arguments = fold_all(call.arguments);
    return arguments ? apply_builtin({out_, library_}, whole, std::move(*arguments)) : Operand();
  }

  Operand value_of(const typed::Call& call, const typed::Expression& whole) {
    if (call.callee == nullptr || !call.callee->is_constructor()) return {};
    std::vector<Operand> fields;
    for (const typed::Expression& argument : call.arguments) {
      const std::optional<Operand> value = argument.as<typed::Default>() != nullptr
                                               ? call.callee->parameters[fields.size()].default_value
                                               : fold(argument);
      if (!value) return {};
      fields.push_back(*value);
    }
    return out_.aggregate(whole.type, std::move(fields));
  }

  Operand value_of(const typed::Contains& test, const typed::Expression& /*whole*/) {
    const std::optional<Operand> element = fold(*test.element), items = element ? fold(*test.items) : std::nullopt;
    return items ? contains(out_, *items, *element) : Operand();
  }

  Operand value_of(const typed::Conditional& conditional, const typed::Expression& whole) {
    std::size_t next = 0;
    for (; next + 1 < conditional.parts.size(); next += 2) {
      const std::optional<Operand> holds = fold(conditional.parts[next]);
      if (!holds) return {};
      if (holds->bits != 0) break;
    }
    const std::optional<Operand> value = fold(conditional.parts[std::min(next + 1, conditional.parts.size() - 1)]);
    return value ? converted(out_, *value, whole.type) : Operand();
  }

  std::optional<std::vector<Operand>> fold_all(const std::vector<typed::Expression>& expressions) {
    std::vector<Operand> values;
    for (const typed::Expression& expression : expressions) {
      const std::optional<Operand> value = fold(expression);
      if (!value) return std::nullopt;
      values.push_back(*value);
    }
    return values;
  }

  ir::Builder out_;
  ir::Library library_;
};

}  // namespace

std::optional<Operand> fold(ir::Module& tables, const typed::Expression& expression) {
  return ConstantFolder(tables).fold(expression);
}

std::optional<Operand> require_constant(BodyChecker& body, const typed::Expression& expression, Span span,
                                        std::string_view what) {
  if (body.checker.dependencies != nullptr) body.checker.dependencies->needs_constants = true;
  const std::optional<Operand> value = fold(body.program.tables, expression);
  if (!value && !expression.is_error()) {
    body.report(codes::sbl::not_constant, span,
                "{} must be known before the monster runs, and this cannot be worked out", what);
  }
  return value;
}

}  // namespace gfc::sbl
