// Checks what other code can see of a monster: its constants, variables and parameters, and the signatures of its
// functions and states. It settles which of them override which.

#include <algorithm>

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"
#include "languages/sbl/syntax/comments.h"

namespace gfc::sbl {
namespace {

class MemberChecker {
 public:
  MemberChecker(Checker& checker, Monster& monster)
      : checker_(checker), monster_(monster), tables_(checker.program.tables), sites_(sites_of(monster)) {}

  void check() {
    Declared declared;
    for (const Site& site : sites_) declare_names(checker_, *site.author->written, site, monster_, declared);
    expect_uses(checker_, declared);
    for (const Symbol* constant : declared.constants)
      checker_.value_of(*monster_.value_slots[constant->slot], constant->name);
    for (Callable* function : declared.functions) resolve_signature(checker_, *function);
    // Parameters come first. A variable keeps the turn of the one that it overrides.
    std::ranges::stable_partition(declared.variables, &Symbol::is_parameter);
    for (const Symbol* variable : declared.variables)
      check_initialiser(checker_, *monster_.value_slots[variable->slot]);
    add_given_flags();
    declare_states();
  }

 private:
  ir::Monster& lowered() { return tables_.monsters[monster_.index]; }

  ir::FieldId add_field(ir::Field field) {
    const ir::FieldId id = tables_.add_field(std::move(field));
    return lowered().variables.emplace_back(id);
  }

  void add_given_flags() {
    const auto count = static_cast<std::uint32_t>(tables_.parameters_of(lowered()).size());
    if (count == 0) return;
    lowered().given = add_field({.name = "given.parameter.flags",
                                 .type = tables_.types.array_of(Type::boolean, count),
                                 .span = monster_.written->name,
                                 .role = ir::Field::Role::given});
  }

  void declare_states() {
    monster_.states.resize(monster_.state_type.member_names.size());
    for (const Site& site : sites_) {
      for (const syntax::State& written : site.author->written->states)
        override_state(monster_.states[monster_.state_type.members.at(written.name.text())], written, site);
    }
    for (std::size_t i = 0; i < monster_.states.size(); ++i) add_arguments(*monster_.states[i].callable, i);
    if (!monster_.states.empty()) require_defaults(*monster_.states[lowered().start].callable);
  }

  void override_state(State& state, const syntax::State& written, const Site& site) {
    if (state.callable != nullptr && state.callable->site.author == site.author) return;
    if (state.callable != nullptr) checker_.edit(*state.callable).qualified_name += ".super";
    Callable& version =
        checker_.add(Callable{.declaration = &written,
                              .site = site,
                              .qualified_name = formatted("{}.state.{}", lowered().name, written.name.text()),
                              .replaced = state.callable});
    state.callable = &version;
    resolve_signature(checker_, version);
    std::map<std::string_view, Span> names;
    for (const syntax::Parameter& parameter : written.parameters) {
      if (const auto [first, is_new] = names.emplace(parameter.name.text(), parameter.name); !is_new)
        checker_.report_duplicate(parameter.name, first->second);
      const auto slot = static_cast<std::uint32_t>(version.arguments.size());
      version.arguments.push_back(&checker_.add(Symbol{.kind = Symbol::Kind::argument,
                                                       .name = parameter.name,
                                                       .type = version.parameters[slot].type,
                                                       .slot = slot,
                                                       .scope = written.body->span}));
    }
  }

  /// All the versions of a state keep their arguments in the same fields.
  void add_arguments(const Callable& state, std::size_t index) {
    for (const Callable* version = &state; state.is_broken && version != nullptr; version = version->replaced) {
      for (const Symbol* argument : version->arguments) checker_.edit(*argument).type.reset();
    }
    for (std::size_t i = 0; !state.is_broken && i < state.arguments.size(); ++i) {
      const Symbol& argument = *state.arguments[i];
      const auto qualified = [&](std::string_view owner) { return formatted("{}.{}", owner, argument.name.text()); };
      ir::Field field{.name = qualified(state.declared_at().text()),
                      .type = *argument.type,
                      .span = argument.name,
                      .role = ir::Field::Role::argument,
                      .default_value = state.parameters[i].default_value.value_or(Operand())};
      std::ranges::transform(former_names_of(state), std::back_inserter(field.former_names), qualified);
      for (const std::string& former : former_names(argument.name))
        field.former_names.push_back(formatted("{}.{}", state.declared_at().text(), former));
      const ir::Field next{"next." + field.name, field.type, field.span, 0, ir::Field::Role::next_argument};
      const ir::State::Argument fields{add_field(std::move(field)), add_field(next)};
      lowered().states[index].arguments.push_back(fields);
      for (const Callable* version = &state; version != nullptr; version = version->replaced)
        checker_.edit(*version->arguments[i]).storage = fields.current;
    }
  }

  void require_defaults(const Callable& start) {
    const auto bare = std::ranges::find(start.parameters, false, &Callable::Parameter::has_default);
    if (bare == start.parameters.end() || start.is_broken || monster_.written->is_damaged) return;
    checker_.diagnostics.report(codes::sbl::start_state, start.arguments[bare - start.parameters.begin()]->name,
                                "no `goto` gives the start state its arguments, so this needs a default; for a value "
                                "from the spawn, use a `param`");
  }

  Checker& checker_;
  Monster& monster_;
  ir::Module& tables_;
  std::vector<Site> sites_;
};

}  // namespace

std::vector<Site> sites_of(const Monster& monster) {
  std::vector<Site> sites;
  for (const Monster* author : monster.lineage()) sites.push_back({author->file, &monster, author});
  return sites;
}

void check_members(Checker& checker, const Monster& monster) {
  if (monster.has_members) return;
  Dependencies* const outer = std::exchange(checker.dependencies, nullptr);
  for (const Monster* each : monster.lineage()) {
    if (!std::exchange(checker.edit(*each).has_members, true)) MemberChecker(checker, checker.edit(*each)).check();
  }
  checker.dependencies = outer;
}

}  // namespace gfc::sbl
