#include "languages/sbl/check/monsters.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "languages/sbl/check/bodies.h"
#include "languages/sbl/check/declarations.h"
#include "languages/sbl/check/signatures.h"
#include "languages/sbl/check/statements.h"
#include "languages/sbl/codes.h"

namespace gfc::sbl {
namespace {

using HandlerTable = std::map<std::string_view, Callable*>;

class MonsterLowering {
 public:
  MonsterLowering(Program& program, MemberScope& scope)
      : program_(program), scope_(scope), monster_(program.module.monsters[scope.monster]) {
    for (const MemberScope* layer : scope.lineage()) sites_.push_back({layer->file, &scope, layer});
  }

  void lower() {
    Declared declared;
    for (const Site& site : sites_) declare_names(program_, *site.layer->written, site, scope_, declared);
    expect_uses(program_, declared);
    for (const Symbol* constant : declared.constants)
      program_.value_of(*scope_.value(constant->name.text), constant->name.span);
    for (Callable* function : declared.functions) resolve_signature(program_, *function);
    for (Callable* function : declared.functions) {
      if (scope_.function(function->declaration->name.text, function->first_label()) == function)
        program_.function_of(*function);
    }
    write_initialiser(declared.variables);
    write_functions(program_);

    for (const Site& site : std::views::reverse(sites_))
      write_guards(program_, site.layer->written->guards, site, monster_.name, monster_.guards);
    for (const Site& site : sites_) declare_handlers(*site.layer->written, site, monster_.name, handlers_);
    monster_.handlers = write_handlers(handlers_);
    write_states();
  }

 private:
  /// A state as one monster of the lineage wrote it.
  struct Version {
    Callable* body = nullptr;
    const syntax::State* written = nullptr;
    /// Its own handlers, and those that `super` can reach through the versions that it replaces.
    HandlerTable handlers, all_handlers;
  };

  /// A variable keeps the place of the one that it replaces.
  void write_initialiser(const std::vector<Symbol*>& variables) {
    Body body(program_, sites_.back(), Body::Kind::initialiser, monster_.name + ".variables", monster_.span);
    for (const Symbol* variable : variables) initialise_variable(body, *scope_.value(variable->name.text));
    body.finish(monster_.initialise = program_.module.add_function({}));
  }

  void declare_handlers(const syntax::Reactions& written, const Site& site, const std::string& owner,
                        HandlerTable& table) {
    for (const syntax::Function& each : written.handlers) {
      Callable*& entry = table[each.name.text];
      if (entry != nullptr && entry->site.layer == site.layer) {
        program_.report_duplicate(each.name, entry->declared_at());
        continue;
      }
      // A state's handler that replaces nothing hides the monster's, so that is its `super`.
      Callable* replaced =
          entry != nullptr || !handlers_.contains(each.name.text) ? entry : handlers_.at(each.name.text);
      if (entry != nullptr) entry->name += ".super";
      entry = &program_.callables.emplace_back(
          Callable{&each, site, formatted("{}.on.{}", owner, each.name.text), replaced});
      resolve_signature(program_, *entry);
      hold_to_event(*entry);
    }
  }

  void hold_to_event(Callable& handler) {
    const syntax::Function& written = *handler.declaration;
    const auto found = program_.events.find(written.name.text);
    if (found == program_.events.end()) {
      program_.report_unknown("`extern event` named", written.name, handler.site,
                              program_.diagnostics.candidates(program_.events));
      handler.is_broken = true;
      return;
    }
    const Callable& event = *found->second;
    program_.observer.refer(written.name.span, event.declared_at());
    if (written.ignores_arguments) handler.parameters = event.parameters;
    handler.is_broken = handler.is_broken || event.is_broken;
    if (handler.is_broken || written.ignores_arguments || has_same_parameters(handler, event)) return;
    program_.diagnostics
        .report(codes::sbl::bad_signature, written.name.span,
                "a handler takes its event's parameters, as in `{}`, or has no parentheses",
                declaration_text(program_, event))
        .relate(event.declared_at(), "the event is declared here");
    handler.is_broken = true;
  }

  ir::Handlers write_handlers(const HandlerTable& table) {
    ir::Handlers functions;
    for (const auto& [name, handler] : table) {
      const ir::FunctionId function = program_.function_of(*handler);
      if (!handler->is_broken) functions[*program_.events.at(name)->id] = function;
    }
    write_functions(program_);
    return functions;
  }

  void write_states() {
    std::vector<Version> versions(monster_.states.size());
    for (const Site& site : sites_) {
      for (const syntax::State& written : site.layer->written->states) {
        const std::uint32_t index = scope_.states.members.at(written.name.text);
        program_.warnings.add_state(scope_.monster, index, written.name);
        replace(versions[index], written, site);
      }
    }
    for (std::size_t i = 0; i < versions.size(); ++i) {
      Callable& body = *versions[i].body;
      ir::State& state = monster_.states[i];
      write_guards(program_, versions[i].written->guards, body.site, body.name, state.guards);
      state.body = program_.function_of(body);
      state.handlers = write_handlers(versions[i].handlers);
    }
  }

  void replace(Version& version, const syntax::State& written, const Site& site) {
    if (version.body != nullptr && version.body->site.layer == site.layer) return;
    if (version.body != nullptr) version.body->name += ".super";
    version.body =
        &program_.callables.emplace_back(Callable{.declaration = &written,
                                                  .site = site,
                                                  .name = formatted("{}.state.{}", monster_.name, written.name.text),
                                                  .replaced = version.body,
                                                  .result = Type::none});
    version.written = &written;
    declare_handlers(written, site, version.body->name, version.all_handlers);
    version.handlers.clear();
    for (const syntax::Function& handler : written.handlers)
      version.handlers[handler.name.text] = version.all_handlers.at(handler.name.text);
  }

  Program& program_;
  MemberScope& scope_;
  ir::Monster& monster_;
  /// One for each monster of the lineage.
  std::vector<Site> sites_;
  HandlerTable handlers_;
};

}  // namespace

void lower_monster(Program& program, MemberScope& scope) { MonsterLowering(program, scope).lower(); }

Value first_value(Body& body, const Symbol& variable, std::optional<Type>& type) {
  const Site outer_site = std::exchange(body.site, variable.site);
  const Symbol* outer = std::exchange(body.initialising, &variable);
  Symbol* outer_replaced = std::exchange(body.replaced_value, variable.replaced);
  const Statements::Initial initial =
      Statements(body).initial(*variable.declaration, body.program.required_type(variable));
  body.site = outer_site;
  body.initialising = outer;
  body.replaced_value = outer_replaced;
  type = initial.type;
  return initial.value;
}

void initialise_variable(Body& body, Symbol& variable) {
  if (variable.progress != Symbol::Progress::waiting) return;
  variable.progress = Symbol::Progress::under_way;
  std::optional<Type> type;
  const Value value = first_value(body, variable, type);
  variable.progress = Symbol::Progress::done;
  if (!type) return;
  ir::Module& module = body.program.module;
  std::vector<ir::FieldId>& fields = body.monster()->variables;
  variable.value =
      module.field(fields.emplace_back(module.add_field({std::string(variable.name.text), *type, variable.name.span})));
  body.out.at(variable.name.span);
  if (value) body.out.store({*variable.value}, *value);

  const Symbol* hidden = find_value({variable.site.file}, variable.name.text).item;
  if (hidden == nullptr || hidden->kind != Symbol::Kind::variable) return;
  body.program.diagnostics
      .report(codes::sbl::c_name_clash, variable.name.span,
              "every monster has `{}` already, as an `extern var`; use that one, or another name", variable.name.text)
      .relate(hidden->name.span, "it is declared here");
}

}  // namespace gfc::sbl
