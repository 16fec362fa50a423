// Checks a monster's code: its functions, guards, handlers and states.

#include <algorithm>
#include <ranges>

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"
#include "languages/sbl/syntax/spellings.h"

namespace gfc::sbl {
namespace {

using HandlerTable = std::map<std::string_view, const Callable*>;

class MonsterChecker {
 public:
  MonsterChecker(Checker& checker, Monster& monster)
      : checker_(checker),
        monster_(monster),
        lowered_(checker.program.tables.monsters[monster.index]),
        sites_(sites_of(monster)),
        handlers_in_groups_(monster.groups.size()) {}

  void check() {
    std::vector<const Callable*> functions = monster_.function_slots;
    std::ranges::sort(functions, {}, &Callable::id);
    for (const Callable* function : functions) checker_.require_body(*function);
    check_required_bodies(checker_);

    for (const Site& site : std::views::reverse(sites_))
      check_guards(checker_, *site.author->written, site, monster_.reactions);
    for (const Site& site : sites_) declare_handlers(*site.author->written, site, lowered_.name, {}, handlers_);
    check_handlers(handlers_, monster_.reactions);
    for (std::uint32_t group = 0; group < monster_.groups.size(); ++group) handlers_within(group);
    check_states();
  }

 private:
  /// A handler that overrides nothing hides one of `outer`, so that is its `super`.
  void declare_handlers(const syntax::Reactions& written, const Site& site, std::string_view owner,
                        const HandlerTable& outer, HandlerTable& table, const Callable* state = nullptr) {
    for (const syntax::Function& each : written.handlers) {
      const std::string_view event = each.name.text();
      const Callable*& entry = table[event];
      if (entry != nullptr && entry->site.author == site.author) {
        checker_.report_duplicate(each.name, entry->declared_at());
        continue;
      }
      const Callable* replaced = entry != nullptr || !outer.contains(event) ? entry : outer.at(event);
      if (entry != nullptr) checker_.edit(*entry).qualified_name += ".super";
      Callable& handler = checker_.add(Callable{&each, site, formatted("{}.on.{}", owner, event), replaced});
      handler.state = state;
      entry = &handler;
      resolve_signature(checker_, handler);
      hold_to_event(handler);
    }
  }

  void report_no_event(const syntax::Function& handler, const Site& site) {
    const std::string_view name = handler.name.text();
    const bool is_exit = is_among(name, {"exit", "leave"});
    const bool is_tick = is_among(name, {"tick", "update", "frame"});
    if (may_also_declare(name, site) || !(is_exit || is_tick || is_among(name, {"enter", "entry"})))
      return checker_.report_unknown("event", handler.name, site,
                                     checker_.diagnostics.candidates(checker_.program.events));
    Diagnostic& diagnostic = checker_.diagnostics.report(
        codes::sbl::unknown_name, handler.name, "there is no event `{}`; {}", name,
        is_exit   ? "to run code when a state is left, write `defer { … }` at its top, and the rest in a `loop`"
        : is_tick ? "to run code in every tick, write `when true { … }`"
                  : "to run code when a state is entered, write it at its top, and the rest in a `loop`");
    if (is_tick) diagnostic.guess("write `when true`", handler.start.through(handler.name), "when true");
    if (is_exit) diagnostic.guess("write `defer`", handler.start.through(handler.name), "defer");
  }

  void hold_to_event(Callable& handler) {
    const syntax::Function& written = *handler.declaration;
    const Program& program = checker_.program;
    const auto found = program.events.find(written.name.text());
    if (found == program.events.end()) {
      report_no_event(written, handler.site);
      handler.is_broken = true;
      return;
    }
    const Callable& event = *found->second;
    checker_.refer(written.name, event.declared_at());
    checker_.program.uses.add(event.declared_at());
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

  /// All that apply in a group, or else in the monster. It checks a group the first time.
  const HandlerTable& handlers_within(std::optional<std::uint32_t> group) {
    if (!group) return handlers_;
    std::optional<HandlerTable>& known = handlers_in_groups_[*group];
    if (known) return *known;
    const HandlerTable& outer = handlers_within(lowered_.groups[*group].parent);
    const std::string_view name = lowered_.groups[*group].name;
    const auto for_each_part = [&](const auto& sites, const auto& visit) {
      for (const Site& site : sites) {
        for (const syntax::Group& written : site.author->written->groups) {
          if (written.name.text() == name) visit(written, site);
        }
      }
    };
    for_each_part(std::views::reverse(sites_), [&](const syntax::Group& written, const Site& site) {
      check_guards(checker_, written, site, monster_.groups[*group]);
    });
    HandlerTable own;
    for_each_part(sites_, [&](const syntax::Group& written, const Site& site) {
      declare_handlers(written, site, formatted("{}.group.{}", lowered_.name, name), outer, own);
    });
    check_handlers(own, monster_.groups[*group]);
    own.insert(outer.begin(), outer.end());
    return known.emplace(std::move(own));
  }

  void check_states() {
    // By state: its own handlers, and those that `super` can reach through the versions that it overrides.
    std::vector<HandlerTable> all_handlers(monster_.states.size());
    for (const Site& site : sites_) {
      for (const syntax::State& written : site.author->written->states) {
        const std::uint32_t index = monster_.state_type.members.at(written.name.text());
        const Callable* version = monster_.states[index].callable;
        while (version != nullptr && version->declaration != &written) version = version->replaced;
        if (version == nullptr || written.handlers.empty()) continue;
        declare_handlers(written, site, formatted("{}.state.{}", lowered_.name, written.name.text()),
                         handlers_within(lowered_.states[index].group), all_handlers[index], version);
      }
    }
    for (std::size_t i = 0; i < monster_.states.size(); ++i) {
      State& state = monster_.states[i];
      check_guards(checker_, static_cast<const syntax::State&>(*state.callable->declaration), state.callable->site,
                   state, state.callable);
      checker_.require_body(*state.callable);
      std::erase_if(all_handlers[i], [&](const auto& entry) { return entry.second->state != state.callable; });
      check_handlers(all_handlers[i], state);
    }
  }

  Checker& checker_;
  Monster& monster_;
  const ir::Monster& lowered_;
  std::vector<Site> sites_;
  HandlerTable handlers_;
  std::vector<std::optional<HandlerTable>> handlers_in_groups_;
};

}  // namespace

void check_monster(Checker& checker, Monster& monster) {
  check_members(checker, monster);
  MonsterChecker(checker, monster).check();
}

}  // namespace gfc::sbl
