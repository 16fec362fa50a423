#include "languages/sbl/lower/lower.h"

#include <algorithm>

#include "languages/sbl/lower/outline.h"
#include "languages/sbl/lower/writers.h"
#include "languages/sbl/syntax/comments.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

/// Writes the functions of a program, and enters them in its monsters.
class ProgramLowering {
 public:
  ProgramLowering(const Program& program, const ir::Module& tables, const std::stop_token& cancellation)
      : program_(program), writer_{program, cancellation, tables} {
    writer_.functions.resize(program.callables.size());
    writer_.module.has_schemas = true;
    writer_.module.tick_rate = static_cast<std::uint32_t>(std::min<std::int64_t>(program.tick_rate, INT32_MAX));
    for (const Symbol& symbol : program.symbols) {
      if (symbol.kind == Symbol::Kind::extern_variable && symbol.type) describe_variable(symbol);
    }
  }

  void lower_monsters() {
    for (const Callable& callable : program_.callables) {
      if (callable.site.owner == nullptr && callable.body != nullptr) writer_.function_of(callable);
    }
    write_functions();
    for (const Monster* monster : program_.parents_first) lower_monster(*monster);
  }

  std::vector<Test> lower_tests() {
    const auto shared = std::make_shared<const ir::StandIns>(functions_of(program_.shared_stand_ins));
    std::vector<Test> tests;
    for (const Monster& monster : program_.monsters) {
      if (!monster.test) continue;
      const TestBlock& test = *monster.test;
      ir::Monster& lowered = writer_.module.monsters[monster.index];
      declare_functions(monster);
      lowered.initialise = write_initialiser(monster);
      const ir::FunctionId body = write_nameless(*test.body, monster, lowered.name + ".body", lowered.span);
      lowered.states.front().body = body;
      writer_.module.functions[body].is_test = true;
      write_functions();
      tests.push_back({test.written->name, lowered.span, monster.index, functions_of(test.stand_ins), shared, test.map,
                       std::bind_front(&TestBlock::span_of, &test)});
    }
    return tests;
  }

  void lower_expression(const Vantage& vantage, CodeKind kind, const typed::Expression& expression) {
    const ir::FunctionId id = writer_.module.add_function({});
    FunctionWriter function(writer_, vantage.site, kind, "expression", expression.span, expression.type);
    for (const Symbol* local : vantage.locals) {
      auto& slots = local->kind == Symbol::Kind::argument ? function.arguments : function.locals;
      slots.resize(std::max<std::size_t>(slots.size(), local->slot + 1));
      slots[local->slot] = function.out.parameter({*local->type, std::string(local->name.text())});
    }
    const Operand value = lower_value(function, expression);
    if (expression.type != Type::none) function.out.emit({ir::Op::return_, {}, {value}});
    finish(function, id);
    write_functions();
  }

  Lowered finish(std::vector<Test> tests) {
    writer_.flow.effects.resize(writer_.module.functions.size());
    return {std::move(writer_.module), std::move(tests), std::move(writer_.flow)};
  }

 private:
  void lower_monster(const Monster& monster) {
    ir::Monster& lowered = writer_.module.monsters[monster.index];
    lowered.former_names = former_names(monster.written->name);
    for (const Symbol* member : monster.value_slots) {
      if (member->initialiser) describe_variable(*member);
    }
    declare_functions(monster);
    lowered.initialise = write_initialiser(monster);
    write_functions();
    lowered.guards = write_guards(monster.reactions, monster, lowered.name);
    lowered.handlers = write_handlers(monster.reactions);
    for (std::size_t i = 0; i < monster.groups.size(); ++i) {
      ir::Group& group = lowered.groups[i];
      group.guards = write_guards(monster.groups[i], monster, formatted("{}.group.{}", lowered.name, group.name));
      group.handlers = write_handlers(monster.groups[i]);
    }
    for (std::size_t i = 0; i < monster.states.size(); ++i) {
      const State& state = monster.states[i];
      lowered.states[i].former_names = former_names_of(*state.callable);
      lowered.states[i].guards = write_guards(state, monster, state.callable->qualified_name);
      lowered.states[i].body = writer_.function_of(*state.callable);
      lowered.states[i].handlers = write_handlers(state);
    }
    finish_mailboxes(writer_, lowered);
  }

  void describe_variable(const Symbol& variable) {
    ir::Field& field = writer_.module.fields[variable.storage];
    if (!variable.is_mutable && !variable.is_parameter()) field.role = ir::Field::Role::let;
    std::ranges::move(former_names_of(variable), std::back_inserter(field.former_names));
  }

  void declare_functions(const Monster& monster) {
    std::vector<const Callable*> in_written_order = monster.function_slots;
    std::ranges::sort(in_written_order, {}, &Callable::id);
    for (const Callable* function : in_written_order) writer_.function_of(*function);
  }

  ir::StandIns functions_of(const StandIns& stand_ins) {
    ir::StandIns functions;
    for (const auto& [target, function] : stand_ins) functions[target] = writer_.function_of(*function);
    return functions;
  }

  /// Checks each parameter that the host has stored, and gives the others, and the states' arguments, their defaults.
  void write_defaults(ir::Builder& out, const ir::Monster& monster) const {
    const ir::Module& module = writer_.module;
    std::uint32_t parameters = 0;
    for (const ir::FieldId id : monster.variables) {
      const ir::Field& field = module.fields[id];
      const ir::Place place{module.field(id)};
      if (field.role != ir::Field::Role::parameter) {
        if (field.default_value.is_constant()) out.store(place, field.default_value);
        continue;
      }
      out.at(field.span);
      const Operand is_given = out.element(module.field(*monster.given), parameters++);
      if (field.default_value.is_constant()) {
        out.when(out.compute(ir::Op::bit_xor, {is_given, Operand::boolean(true)}),
                 [&] { out.store(place, field.default_value); });
      } else {
        out.check(is_given, ir::TrapReason::missing_parameter);
      }
      if (module.types.has_range(field.type)) out.emit({.op = ir::Op::check_range, .place = place});
      // Storing makes a NaN canonical.
      if (field.type == Type::real || ir::Types::is_vector(field.type)) out.store(place, out.load(place));
    }
  }

  ir::FunctionId write_initialiser(const Monster& monster) {
    const ir::Monster& lowered = writer_.module.monsters[monster.index];
    FunctionWriter function(writer_, {monster.file, &monster, &monster}, CodeKind::initialiser,
                            lowered.name + ".variables", lowered.span);
    write_defaults(function.out, lowered);
    for (const Symbol* member : monster.value_slots) initialise(function, *member);
    return finish(function, writer_.module.add_function({}));
  }

  std::vector<ir::FunctionId> write_guards(const Reactions& reactions, const Monster& monster, std::string_view owner) {
    std::vector<ir::FunctionId> functions;
    functions.reserve(reactions.guards.size());
    for (const auto& [heading, body] : reactions.guards)
      functions.push_back(write_nameless(*body, monster, formatted("{}.when.{}", owner, functions.size()), heading));
    return functions;
  }

  ir::Handlers write_handlers(const Reactions& reactions) {
    ir::Handlers functions;
    for (const Callable* handler : reactions.handlers) {
      const ir::FunctionId function = writer_.function_of(*handler);
      if (handler->host_id) functions[*handler->host_id] = function;
    }
    write_functions();
    return functions;
  }

  /// For a guard or a test, which nothing can call.
  ir::FunctionId write_nameless(const Body& body, const Monster& owner, std::string name, Span span) {
    FunctionWriter function(writer_, {body.site.file, &owner, body.site.author}, body.kind, std::move(name), span);
    function.locals.resize(body.locals.size());
    lower_statements(function, body.statements);
    return finish(function, writer_.module.add_function({}), &body);
  }

  void write_functions() {
    for (auto& unwritten = writer_.unwritten; !unwritten.empty(); unwritten.pop_front()) write(*unwritten.front());
  }

  void write(const Callable& callable) {
    const Body& body = *callable.body;
    const Type result = callable.result.value_or(Type::none);
    FunctionWriter function(writer_, callable.site, body.kind, callable.qualified_name, callable.declared_at(), result);
    function.replaced = callable.replaced;
    function.locals.resize(body.locals.size());
    body.kind == CodeKind::state ? write_state_parameters(function, callable) : write_parameters(function, callable);
    lower_statements(function, body.statements);

    ir::Builder& out = function.out;
    if (result != Type::none && out.can_run()) writer_.flow.missing_returns.push_back(&callable);
    if (result != Type::none && out.is_reachable()) {
      // The end after a fork that never ends needs no `return` in the source, but does in the IR.
      const Operand zero = out.local({result});
      out.emit({ir::Op::zero, zero});
      out.emit({ir::Op::return_, {}, {zero}});
    }
    finish(function, writer_.function_of(callable), &body);
  }

  static void write_state_parameters(FunctionWriter& function, const Callable& state) {
    const Monster& owner = *state.site.owner;
    if (state.arguments.empty() ||
        owner.states[owner.state_type.members.at(state.declared_at().text())].callable == &state)
      return;
    for (const Symbol* argument : state.arguments)
      function.arguments.push_back(
          function.out.parameter({argument->type.value_or(Type::integer), std::string(argument->name.text())}));
  }

  void write_parameters(FunctionWriter& function, const Callable& callable) const {
    const syntax::Function& written = *callable.declaration;
    const ir::Types& types = writer_.module.types;
    for (std::size_t i = 0; i < callable.parameters.size(); ++i) {
      const std::optional<Type> type = callable.parameters[i].type;
      if (!type) continue;
      const std::string_view name = written.ignores_arguments ? "" : written.parameters[i].name.text();
      const Operand parameter = function.out.parameter({*type, std::string(name)});
      if (!written.ignores_arguments) function.locals[i] = parameter;
      if (function.kind == CodeKind::handler && types.has_range(*type))
        function.out.emit({ir::Op::check_range, {}, {parameter}});
    }
  }

  static std::vector<ir::NamedLocal> named_locals_of(const FunctionWriter& function, const Body& body) {
    std::vector<ir::NamedLocal> named;
    const auto add = [&](const Symbol& symbol, Span scope, Operand value) {
      if (value.type != Type::none) named.push_back({symbol.name, scope, value, symbol.is_mutable});
    };
    for (std::size_t i = 0; i < function.arguments.size(); ++i)
      add(*body.state->arguments[i], body.extent, function.arguments[i]);
    for (const Symbol* local : body.locals) add(*local, local->scope, function.locals[local->slot]);
    return named;
  }

  ir::FunctionId finish(FunctionWriter& function, ir::FunctionId id, const Body* body = nullptr) {
    function.out.emit({ir::Op::return_});
    writer_.module.functions[id] = function.out.finish();
    if (body != nullptr)
      writer_.module.functions[id].outline = [body, &types = program_.tables.types] {
        return outline_of(*body, types);
      };
    if (body != nullptr) writer_.module.functions[id].named_locals = named_locals_of(function, *body);
    writer_.module.functions[id].counters = std::move(function.counters);
    writer_.flow.effects.resize(writer_.module.functions.size());
    writer_.flow.effects[id] = std::move(function.effects);
    return id;
  }

  const Program& program_;
  ModuleWriter writer_;
};

}  // namespace

ir::FunctionId ModuleWriter::function_of(const Callable& callable) {
  std::optional<ir::FunctionId>& function = functions[callable.id];
  if (!function) {
    function = module.add_function({});
    unwritten.push_back(&callable);
  }
  return *function;
}

void FunctionWriter::keep_deferred_locals() {
  std::vector<Operand> all;
  for (const std::vector<Operand>& used : pending_defers) all.insert(all.end(), used.begin(), used.end());
  if (!all.empty()) out.emit({ir::Op::keep, {}, std::move(all)});
}

Lowered lower(const Program& program, const std::stop_token& cancellation) {
  ProgramLowering lowering(program, program.tables, cancellation);
  lowering.lower_monsters();
  return lowering.finish(lowering.lower_tests());
}

ir::Module lower_without_tests(const Program& program) {
  ProgramLowering lowering(program, *program.tables_before_tests, {});
  lowering.lower_monsters();
  return lowering.finish({}).whole;
}

ir::Module lower_expression(const Program& program, const Vantage& vantage, CodeKind kind,
                            const typed::Expression& expression) {
  ProgramLowering lowering(program, program.tables, {});
  lowering.lower_expression(vantage, kind, expression);
  return lowering.finish({}).whole;
}

}  // namespace gfc::sbl
