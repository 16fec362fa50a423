// Evaluates constant expressions.

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/typed/builtins.h"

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
        value = member->symbol->constant.value_or(Operand());
      } else if (value.is_constant()) {
        const Operand index = index_of(step);
        value = index.is_constant() ? out_.load({value, {index}}) : Operand();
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
      value = decided_by ? *right : apply_binary(out_, operation, value, *right);
    }
    return value;
  }

  Operand value_of(const typed::BuiltinCall& call, const typed::Expression& whole) {
    std::optional<std::vector<Operand>> arguments =
        call.builtin->takes == Builtin::Takes::array
            ? std::vector{Operand::integer(out_.module().types[call.arguments.front().type].length)}
            : fold_all(call.arguments);
    return arguments ? apply_builtin({out_, library_}, whole, std::move(*arguments)) : Operand();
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
