#include "sbl/declarations.h"

#include <algorithm>

#include "sbl/codes.h"

namespace gfc::sbl {
namespace {

Program::NamedType declare_enum(Program& program, const syntax::Word& name, const std::vector<syntax::Word>& members,
                                std::string type_name) {
  Program::NamedType declared{.span = name.span};
  std::vector<std::string> names;
  for (const syntax::Word& member : members) {
    const auto [first, is_new] = declared.members.emplace(member.text, static_cast<std::uint32_t>(names.size()));
    if (!is_new) program.report_duplicate(member, members[first->second].span);
    names.emplace_back(member.text);
  }
  declared.type = program.module.types.add_enum(std::move(type_name), std::move(names), name.span);
  if (const auto [first, is_new] = program.types.emplace(name.text, declared); !is_new)
    program.report_duplicate(name, first->second.span);
  return declared;
}

std::uint32_t find_start(Program& program, const syntax::Monster& monster) {
  const syntax::State* start = nullptr;
  for (const syntax::State& state : monster.states) {
    if (!state.is_start) continue;
    if (start == nullptr) {
      start = &state;
      continue;
    }
    program.diagnostics
        .report(codes::sbl::start_state, state.name.span, "`{}` already has a start state", monster.name.text)
        .relate(start->name.span, "it starts in this one");
  }
  if (start != nullptr) return static_cast<std::uint32_t>(start - monster.states.data());
  if (monster.is_damaged) return 0;
  Diagnostic& diagnostic = program.diagnostics.report(codes::sbl::start_state, monster.name.span,
                                                      "`{}` needs a `start state`", monster.name.text);
  if (!monster.states.empty()) {
    diagnostic.fix(formatted("start in `{}`", monster.states.front().name.text), monster.states.front().span.at_start(),
                   "start ");
  }
  return 0;
}

/// What crosses to the host is a scalar or a vec, except that an extern var can be an array of plain values.
std::optional<Type> host_type(Program& program, const syntax::Type& written, Scope& scope, bool is_field) {
  const auto type = program.resolve(written, scope);
  const ir::Types& types = program.module.types;
  if (!type || !types.is_array(*type)) return type;
  Type element = *type;
  while (types.is_array(element)) element = types[element].element;
  if (is_field && !types.has_names(element)) return type;
  program.diagnostics.report(codes::unsupported, written.element.span, "{}",
                             is_field
                                 ? "an `extern var` that is an array of enums or texts is not supported yet"
                                 : "passing an array to or from the host is not supported yet; use an `extern var`");
  return std::nullopt;
}

void declare_host_variable(Program& program, Symbol& symbol) {
  ir::Module& module = program.module;
  const std::string name(symbol.name.text);
  const auto type = host_type(program, *symbol.declaration->type, *symbol.scope, symbol.is_mutable);
  symbol.progress = Symbol::Progress::done;
  if (!type) return;
  if (symbol.is_mutable) {
    module.extern_variables.push_back(static_cast<ir::FieldId>(module.fields.size()));
    module.fields.push_back({name, *type, symbol.name.span});
    symbol.value = module.field(module.extern_variables.back());
  } else {
    symbol.kind = Symbol::Kind::host_value;
    symbol.getter = static_cast<ir::ExternId>(module.externs.size());
    symbol.value = Operand{.type = *type};
    module.externs.push_back({.name = name, .span = symbol.name.span, .result = *type});
  }
}

/// The first thing that is wrong with a function's labels and defaults.
std::optional<RelatedPlace> fault_in(const syntax::Function& function) {
  const std::vector<syntax::Variable>& parameters = function.parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const syntax::Variable& parameter = parameters[i];
    const bool has_label = !parameter.keyword.text.empty();
    if (has_label == parameters.front().keyword.text.empty()) {
      return RelatedPlace{parameter.name.span, "either all of a function's parameters have labels, or none does"};
    }
    if (has_label && i == 0 && parameter.value) {
      return RelatedPlace{parameter.value->span,
                          "a command's first argument is never left out, so it cannot have a default"};
    }
    if (!has_label && i > 0 && parameters[i - 1].value && !parameter.value) {
      return RelatedPlace{parameter.name.span, "a parameter after one with a default needs a default too"};
    }
  }
  if (function.is_action && !function.body && function.result) {
    return RelatedPlace{function.result->element.span,
                        "an extern action gives a bool, which says whether it succeeded, and declares no type"};
  }
  return std::nullopt;
}

Callable signature_of(Program& program, const syntax::Function& function, Scope& scope) {
  const auto resolve = [&](const syntax::Type& type) {
    return function.body ? program.resolve(type, scope) : host_type(program, type, scope, false);
  };
  Callable callable{&function};
  for (const syntax::Variable& written : function.parameters) {
    Callable::Parameter& parameter = callable.parameters.emplace_back(Callable::Parameter{resolve(*written.type)});
    if (written.value) parameter.default_value = program.evaluate(*written.value, parameter.type, scope, "a default");
    callable.is_broken = callable.is_broken || !parameter.type;
  }
  callable.result = function.result                        ? resolve(*function.result)
                    : function.is_action && !function.body ? Type::boolean
                                                           : Type::none;
  const auto fault = fault_in(function);
  if (fault) program.diagnostics.report(codes::sbl::bad_signature, fault->span, "{}", fault->message);
  callable.is_broken = callable.is_broken || fault || !callable.result;
  return callable;
}

ir::ExternId add_extern(ir::Module& module, const Callable& callable) {
  const syntax::Function& function = *callable.declaration;
  ir::Extern& declared =
      module.externs.emplace_back(ir::Extern{std::string(function.name.text), function.name.span, function.is_action});
  if (!callable.first_label().empty()) declared.name.append("_").append(callable.first_label());
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    declared.parameters.push_back({*callable.parameters[i].type, std::string(function.parameters[i].name.text)});
  }
  declared.result = *callable.result;
  return static_cast<ir::ExternId>(module.externs.size() - 1);
}

}  // namespace

ir::FunctionId reserve_function(ir::Module& module) {
  module.functions.emplace_back();
  return static_cast<ir::FunctionId>(module.functions.size() - 1);
}

std::vector<Scope> declare_types(Program& program, Scope& file_scope) {
  for (const syntax::Enum& written : program.file.enums)
    declare_enum(program, written.name, written.members, std::string(written.name.text));
  std::vector<Scope> scopes;
  for (const syntax::Monster& written : program.file.monsters) {
    ir::Monster monster{std::string(written.name.text), written.name.span};
    std::vector<syntax::Word> names;
    for (const syntax::State& state : written.states) {
      names.push_back(state.name);
      monster.states.push_back({std::string(state.name.text), state.is_final});
    }
    Program::NamedType states = declare_enum(program, written.name, names, monster.name + ".state");
    monster.state_type = states.type;
    monster.start = find_start(program, written);
    scopes.push_back({.outer = &file_scope, .monster = scopes.size(), .states = std::move(states.members)});
    program.module.monsters.push_back(std::move(monster));
  }
  return scopes;
}

void declare_names(Program& program, const syntax::Declarations& declarations, Scope& scope) {
  for (const auto* group : {&declarations.constants, &declarations.variables}) {
    for (const syntax::Variable& written : *group) {
      const Symbol symbol{.kind = group == &declarations.constants ? Symbol::Kind::constant : Symbol::Kind::variable,
                          .declaration = &written,
                          .name = written.name,
                          .is_mutable = written.keyword.text == "var",
                          .progress = Symbol::Progress::waiting,
                          .scope = &scope};
      const auto [first, is_new] = scope.values.emplace(written.name.text, symbol);
      if (!is_new) program.report_duplicate(written.name, first->second.name.span);
    }
  }
  for (const syntax::Function& function : declarations.functions) {
    std::vector<Callable>& overloads = scope.functions[function.name.text];
    const Callable callable{&function};
    if (const auto first = std::ranges::find(overloads, callable.first_label(), &Callable::first_label);
        first != overloads.end()) {
      program.report_duplicate(function.name, first->declaration->name.span);
    } else {
      overloads.push_back(callable);
    }
  }
}

void declare_signatures(Program& program, const syntax::Declarations& declarations, Scope& scope) {
  for (const syntax::Variable& written : declarations.constants) {
    if (Symbol* symbol = scope.symbol_of(written)) program.value_of(*symbol, written.name.span);
  }
  for (const syntax::Variable& written : declarations.variables) {
    if (Symbol* symbol = scope.symbol_of(written); symbol != nullptr && !scope.monster)
      declare_host_variable(program, *symbol);
  }
  for (const syntax::Function& function : declarations.functions) {
    Callable* callable = scope.callable_of(function);
    if (callable == nullptr) continue;
    *callable = signature_of(program, function, scope);
    if (function.body) {
      callable->id = reserve_function(program.module);
    } else if (!callable->is_broken) {
      callable->id = add_extern(program.module, *callable);
    }
  }
}

}  // namespace gfc::sbl
