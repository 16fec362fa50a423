// Checks a monster's members, and settles which of them override which.

#include <ranges>

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"

namespace gfc::sbl {
namespace {

using HandlerTable = std::map<std::string_view, const Callable*>;

class MonsterChecker {
 public:
  MonsterChecker(Checker& checker, Monster& monster)
      : checker_(checker), monster_(monster), name_(monster.written->name.text()) {
    for (const Monster* author : monster.lineage()) sites_.push_back({author->file, &monster, author});
  }

  void check() {
    Declared declared;
    for (const Site& site : sites_) declare_names(checker_, *site.author->written, site, monster_, declared);
    expect_uses(checker_, declared);
    for (const Symbol* constant : declared.constants)
      checker_.value_of(*monster_.value_slots[constant->slot], constant->name);
    for (Callable* function : declared.functions) resolve_signature(checker_, *function);
    for (const Callable* function : declared.functions) {
      if (monster_.function_slots[function->slot] == function) checker_.require_body(*function);
    }
    // A variable keeps the turn of the one that it overrides.
    for (const Symbol* variable : declared.variables)
      check_initialiser(checker_, *monster_.value_slots[variable->slot]);
    check_required_bodies(checker_);

    for (const Site& site : std::views::reverse(sites_))
      check_guards(checker_, *site.author->written, site, monster_.reactions);
    for (const Site& site : sites_) declare_handlers(*site.author->written, site, name_, handlers_);
    check_handlers(handlers_, monster_.reactions);
    check_states();
  }

 private:
  /// A state as the last monster of the lineage so far wrote it.
  struct Version {
    Callable* callable = nullptr;
    const syntax::State* written = nullptr;
    /// Its own handlers, and those that `super` can reach through the versions that it overrides.
    HandlerTable handlers, all_handlers;
  };

  void declare_handlers(const syntax::Reactions& written, const Site& site, std::string_view owner,
                        HandlerTable& table) {
    for (const syntax::Function& each : written.handlers) {
      const std::string_view event = each.name.text();
      const Callable*& entry = table[event];
      if (entry != nullptr && entry->site.author == site.author) {
        checker_.report_duplicate(each.name, entry->declared_at());
        continue;
      }
      // A state's handler that overrides nothing hides the monster's, so that is its `super`.
      const Callable* replaced = entry != nullptr || !handlers_.contains(event) ? entry : handlers_.at(event);
      if (entry != nullptr) checker_.edit(*entry).qualified_name += ".super";
      Callable& handler = checker_.add(Callable{&each, site, formatted("{}.on.{}", owner, event), replaced});
      entry = &handler;
      resolve_signature(checker_, handler);
      hold_to_event(handler);
    }
  }

  void hold_to_event(Callable& handler) {
    const syntax::Function& written = *handler.declaration;
    const Program& program = checker_.program;
    const auto found = program.events.find(written.name.text());
    if (found == program.events.end()) {
      checker_.report_unknown("`extern event` named", written.name, handler.site,
                              checker_.diagnostics.candidates(program.events));
      handler.is_broken = true;
      return;
    }
    const Callable& event = *found->second;
    checker_.refer(written.name, event.declared_at());
    if (written.ignores_arguments) handler.parameters = event.parameters;
    handler.is_broken = handler.is_broken || event.is_broken;
    if (handler.is_broken) return;
    if (written.ignores_arguments || has_same_parameters(handler, event)) {
      handler.host_id = event.host_id;
      return;
    }
    checker_.diagnostics
        .report(codes::sbl::bad_signature, written.name,
                "a handler takes its event's parameters, as in `{}`, or has no parentheses",
                declaration_text(program, event))
        .relate(event.declared_at(), "the event is declared here");
    handler.is_broken = true;
  }

  void check_handlers(const HandlerTable& table, Reactions& reactions) {
    for (const auto& [event, handler] : table) checker_.require_body(*reactions.handlers.emplace_back(handler));
    check_required_bodies(checker_);
  }

  void check_states() {
    std::vector<Version> versions(monster_.state_type.member_names.size());
    for (const Site& site : sites_) {
      for (const syntax::State& written : site.author->written->states)
        override_state(versions[monster_.state_type.members.at(written.name.text())], written, site);
    }
    monster_.states.reserve(versions.size());
    for (const Version& version : versions) {
      State& state = monster_.states.emplace_back();
      state.callable = version.callable;
      check_guards(checker_, *version.written, version.callable->site, state);
      checker_.require_body(*version.callable);
      check_handlers(version.handlers, state);
    }
  }

  void override_state(Version& version, const syntax::State& written, const Site& site) {
    if (version.callable != nullptr && version.callable->site.author == site.author) return;
    if (version.callable != nullptr) version.callable->qualified_name += ".super";
    version.callable = &checker_.add(Callable{.declaration = &written,
                                              .site = site,
                                              .qualified_name = formatted("{}.state.{}", name_, written.name.text()),
                                              .replaced = version.callable,
                                              .result = Type::none});
    version.written = &written;
    declare_handlers(written, site, version.callable->qualified_name, version.all_handlers);
    version.handlers.clear();
    for (const syntax::Function& handler : written.handlers)
      version.handlers[handler.name.text()] = version.all_handlers.at(handler.name.text());
  }

  Checker& checker_;
  Monster& monster_;
  std::string_view name_;
  /// One for each monster of the lineage.
  std::vector<Site> sites_;
  HandlerTable handlers_;
};

}  // namespace

void check_monster(Checker& checker, Monster& monster) { MonsterChecker(checker, monster).check(); }

}  // namespace gfc::sbl
