// Checks the declarations of variables: a body's locals, a test's variables and a monster's.

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/syntax/comments.h"

namespace gfc::sbl {
namespace {

struct FirstValue {
  /// Absent after an error.
  std::optional<Type> type;
  /// Absent for zero.
  Box<typed::Expression> value;
};

/// `required` is as Checker::required_type gives it.
FirstValue check_first_value(BodyChecker& body, const syntax::Variable& written, std::optional<Type> required) {
  const std::optional<Type> declared = required == Type::none ? std::nullopt : required;
  if (!written.value && written.keyword.text() == "let") {
    body.report(codes::sbl::not_assignable, written.name, "`{}` is a `let`, so it needs its value here",
                written.name.text())
        .guess("make it a `var`, which starts at zero", written.keyword, "var");
    return {};
  }
  if (!written.value) {
    const bool has_defaults = declared && written.keyword.text() == "var" &&
                              body.program.tables.defaults.contains(body.program.tables.types.innermost(*declared));
    return {declared,
            has_defaults ? Box(typed::Expression{written.name, *declared, typed::Zero{}}) : Box<typed::Expression>()};
  }
  typed::Expression value = check_value(body, *written.value, declared);
  return {required == Type::none ? type_of(value) : declared, Box(std::move(value))};
}

void add_field(Checker& checker, Symbol& variable) {
  ir::Module& tables = checker.program.tables;
  variable.storage = tables.add_field({std::string(variable.name.text()), *variable.type, variable.name});
  tables.monsters[variable.site.owner->index].variables.push_back(variable.storage);
}

void describe_parameter(BodyChecker& body, Symbol& parameter) {
  const Box<typed::Expression> value = std::exchange(parameter.initialiser->value, {});
  const std::optional<Operand> constant =
      value ? require_constant(body, *value, parameter.declaration->value->span, "a parameter's default")
            : std::nullopt;
  ir::Field& field = body.program.tables.fields[parameter.storage];
  field.role = ir::Field::Role::parameter;
  field.default_value = constant.value_or(Operand());
  for (const Symbol* version = &parameter; version != nullptr && field.comment.empty(); version = version->replaced)
    field.comment = documentation_of(version->name);
}

/// A variable at the top of a test is a member of it, so that stand-ins can reach it from inside any monster's tick.
Symbol& declare_test_variable(BodyChecker& body, Span name, std::optional<Type> type) {
  Symbol& variable =
      body.checker.add(Symbol{.kind = Symbol::Kind::variable, .name = name, .type = type, .site = body.site});
  const auto [first, is_new] = body.checker.edit(*body.site.owner).values.emplace(name.text(), &variable);
  if (!is_new) body.checker.report_duplicate(name, first->second->name);
  return variable;
}

}  // namespace

typed::Declaration check_declaration(BodyChecker& body, const syntax::Variable& written) {
  Checker& checker = body.checker;
  auto [type, value] =
      check_first_value(body, written, written.type ? checker.resolve(*written.type, body.site) : Type::none);
  // A test may well have no more to say of a monster that it spawns.
  if (!body.site.is_inherited() && !(type && body.test() != nullptr && body.program.handles.contains(*type)))
    checker.expect_use(written.name, "variable");

  const bool is_member = body.kind == CodeKind::test && body.is_at_top();
  Symbol& variable = is_member
                         ? declare_test_variable(body, written.name, type)
                         : body.declare_local(written.name, type, written.value ? written.value->span : written.name);
  variable.declaration = &written;
  variable.is_mutable = written.keyword.text() == "var";
  if (type && value && !variable.is_mutable) variable.constant = fold(body.program.tables, *value);
  if (is_member && type && !variable.constant) add_field(checker, variable);
  return {&variable, std::move(value)};
}

void check_initialiser(Checker& checker, const Symbol& variable) {
  using enum Checker::Progress;
  if (checker.progress_of(variable) != waiting) return;
  checker.set_progress(variable, under_way);
  BodyChecker body(checker, variable.site, variable.is_parameter() ? CodeKind::constant : CodeKind::initialiser,
                   variable.name);
  body.defining = &variable;
  auto [type, value] = check_first_value(body, *variable.declaration, checker.required_type(variable));
  checker.set_progress(variable, done);
  if (!type) return;

  Symbol& finished = checker.edit(variable);
  finished.type = type;
  finished.initialiser = Box(Initialiser{std::move(body.prerequisites), std::move(value)});
  add_field(checker, finished);
  if (finished.is_parameter()) describe_parameter(body, finished);
  const Symbol* hidden = find_value({variable.site.file}, variable.name.text()).item;
  if (hidden == nullptr || hidden->kind != Symbol::Kind::extern_variable) return;
  checker.diagnostics
      .report(codes::sbl::c_name_clash, variable.name,
              "every monster has `{}` already, as an `extern var`; use that one, or another name", variable.name.text())
      .relate(hidden->name, "it is declared here");
}

typed::Expression check_replaced_value(BodyChecker& body, const Symbol& replaced, Span span) {
  Checker& checker = body.checker;
  if (replaced.kind == Symbol::Kind::constant) {
    const std::optional<Operand> value = checker.value_of(replaced, span);
    return value ? typed::Expression{span, value->type, typed::Literal{*value}} : error_with();
  }
  // The replaced value is written in place, so two uses in every generation would double the code each time.
  if (checker.progress_of(replaced) == Checker::Progress::done) {
    body.report(codes::sbl::misplaced, span, "a variable's value can use `super()` only once");
    return error_with();
  }
  checker.set_progress(replaced, Checker::Progress::done);
  const Site outer_site = std::exchange(body.site, replaced.site);
  const Symbol* outer = std::exchange(body.defining, &replaced);
  auto [type, value] = check_first_value(body, *replaced.declaration, checker.required_type(replaced));
  body.site = outer_site;
  body.defining = outer;
  if (value && !value->is_error()) return std::move(*value);
  return type ? typed::Expression{span, *type, typed::Zero{}} : error_with();
}

}  // namespace gfc::sbl
