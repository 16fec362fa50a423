#include "sbl/check.h"

#include <algorithm>
#include <span>

#include "sbl/codes.h"
#include "sbl/declarations.h"
#include "sbl/module_checks.h"
#include "sbl/statements.h"

namespace gfc::sbl {
namespace {

ir::Function finished(Body& body) {
  body.out.emit({ir::Op::return_});
  return body.out.finish();
}

ir::FunctionId add_function(Body& body) {
  const ir::FunctionId id = reserve_function(body.program.module);
  body.program.module.functions[id] = finished(body);
  return id;
}

void lower_function(Program& program, Scope& scope, const Callable& callable, const std::string& owner) {
  const syntax::Function& written = *callable.declaration;
  const std::string_view label = callable.first_label();
  Body body(program, scope, written.is_action ? Body::Kind::action : Body::Kind::function,
            formatted("{}{}{}{}", owner, written.name.text, label.empty() ? "" : ".", label), written.name.span,
            callable.result.value_or(Type::none));
  body.has_known_result = callable.result.has_value();
  for (std::size_t i = 0; i < written.parameters.size(); ++i) {
    const syntax::Word& name = written.parameters[i].name;
    const auto type = callable.parameters[i].type;
    body.declare(name, type ? Value(body.out.parameter({*type, std::string(name.text)})) : std::nullopt, false,
                 nullptr);
  }
  Statements(body).block(*written.body);
  if (body.out.is_reachable() && body.out.result_type() != Type::none && !written.is_damaged) {
    body.report(codes::sbl::missing_return, written.name.span, "`{}` can reach its end without returning {}",
                written.name.text, program.describe(body.out.result_type()));
  }
  program.module.functions[callable.id] = finished(body);
}

void lower_functions(Program& program, const syntax::Declarations& declarations, Scope& scope,
                     const std::string& owner) {
  for (const syntax::Function& function : declarations.functions) {
    const Callable* callable = scope.callable_of(function);
    if (callable != nullptr && function.body) lower_function(program, scope, *callable, owner);
  }
}

/// Also declares the variables, whose types may come from their values.
ir::FunctionId lower_initialiser(Program& program, const syntax::Monster& written, Scope& scope, ir::Monster& monster) {
  Body body(program, scope, Body::Kind::initialiser, monster.name + ".variables", monster.span);
  for (const syntax::Variable& variable : written.variables) {
    Symbol* symbol = scope.symbol_of(variable);
    if (symbol == nullptr) continue;
    const auto [type, value] = Statements(body).initial(variable);
    symbol->progress = Symbol::Progress::done;
    if (!type) continue;
    monster.variables.push_back(static_cast<ir::FieldId>(program.module.fields.size()));
    program.module.fields.push_back({std::string(variable.name.text), *type, variable.name.span});
    symbol->value = program.module.field(monster.variables.back());
    body.out.at(variable.name.span);
    if (value) body.out.store({*symbol->value}, *value);
  }
  return add_function(body);
}

std::vector<ir::FunctionId> lower_guards(Program& program, Scope& scope, std::span<const syntax::Statement> guards,
                                         const std::string& owner) {
  std::vector<ir::FunctionId> functions;
  for (const syntax::Statement& guard : guards) {
    if (guard.kind != syntax::Statement::Kind::guard) continue;
    Body body(program, scope, Body::Kind::guard, formatted("{}.when.{}", owner, functions.size()), guard.span);
    Statements(body).conditional(guard);
    functions.push_back(add_function(body));
  }
  return functions;
}

void lower_monster(Program& program, const syntax::Monster& written, Scope& scope) {
  using Kind = syntax::Statement::Kind;
  ir::Monster& monster = program.module.monsters[*scope.monster];
  declare_names(program, written, scope);
  declare_signatures(program, written, scope);
  monster.initialise = lower_initialiser(program, written, scope, monster);
  lower_functions(program, written, scope, monster.name + ".");
  monster.guards = lower_guards(program, scope, written.guards, monster.name);
  for (std::size_t i = 0; i < written.states.size(); ++i) {
    const syntax::Block& statements = written.states[i].body;
    const auto rest = std::ranges::find_if(
        statements, [](const auto& each) { return each.kind != Kind::guard && each.kind != Kind::broken; });
    const std::string name = formatted("{}.state.{}", monster.name, monster.states[i].name);
    monster.states[i].guards = lower_guards(program, scope, {statements.begin(), rest}, name);
    Body body(program, scope, Body::Kind::state, name, written.states[i].name.span);
    Statements(body).block({rest, statements.end()});
    monster.states[i].body = add_function(body);
  }
}

}  // namespace

ir::Module check(const syntax::File& file, const Options& options, Diagnostics& diagnostics) {
  Program program(file, options, diagnostics);
  Scope file_scope;
  std::vector<Scope> monster_scopes = declare_types(program, file_scope);
  declare_names(program, file, file_scope);
  declare_signatures(program, file, file_scope);
  lower_functions(program, file, file_scope, "");
  for (std::size_t i = 0; i < file.monsters.size(); ++i) lower_monster(program, file.monsters[i], monster_scopes[i]);
  check_module(program.module, diagnostics);
  return std::move(program.module);
}

}  // namespace gfc::sbl
