// Missing returns, ways out of a `defer`, and the warnings of dead code.

#include <algorithm>

#include "languages/sbl/check/check.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/verify/checks.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

/// `is_seen` is by function. It can be shared between monsters, since a function that they share names no state.
std::vector<bool> states_entered(const ir::Monster& monster, const std::vector<ControlFlow::Effects>& effects,
                                 std::vector<bool>& is_seen) {
  std::vector<bool> is_reached(monster.states.size());
  std::vector<ir::FunctionId> open;
  const auto add_reactions = [&](const auto& owner) {
    open.insert(open.end(), owner.guards.begin(), owner.guards.end());
    for (const auto& [event, handler] : owner.handlers) open.push_back(handler);
  };
  const auto reach = [&](std::uint32_t state) {
    if (is_reached[state]) return;
    is_reached[state] = true;
    open.push_back(monster.states[state].body);
    add_reactions(monster.states[state]);
    if (monster.states[state].is_final) return;
    for (const std::uint32_t group : monster.groups_around(monster.states[state])) add_reactions(monster.groups[group]);
  };
  add_reactions(monster);
  for (reach(monster.start); !open.empty();) {
    const ir::FunctionId id = open.back();
    open.pop_back();
    if (is_seen[id]) continue;
    is_seen[id] = true;
    open.insert(open.end(), effects[id].calls.begin(), effects[id].calls.end());
    std::ranges::for_each(effects[id].states, reach);
  }
  return is_reached;
}

/// By function: whether it, or one that it calls, can wait, change state or stop.
std::vector<bool> functions_that_pause(const ControlFlow& flow) {
  std::vector<std::vector<ir::FunctionId>> callers(flow.effects.size());
  std::vector<ir::FunctionId> open;
  for (ir::FunctionId id = 0; id < flow.effects.size(); ++id) {
    for (const ir::FunctionId callee : flow.effects[id].calls) callers[callee].push_back(id);
    if (flow.effects[id].pauses != 0) open.push_back(id);
  }
  std::vector<bool> can_pause(flow.effects.size());
  while (!open.empty()) {
    const ir::FunctionId id = open.back();
    open.pop_back();
    if (!can_pause[id]) open.insert(open.end(), callers[id].begin(), callers[id].end());
    can_pause[id] = true;
  }
  return can_pause;
}

void warn_of_endless_loops(const ControlFlow& flow, Diagnostics& diagnostics) {
  if (flow.closed_loops.empty()) return;
  const std::vector<bool> can_pause = functions_that_pause(flow);
  for (const ControlFlow::ClosedLoop& loop : flow.closed_loops) {
    if (std::ranges::any_of(loop.calls, [&](ir::FunctionId id) { return can_pause[id]; })) continue;
    diagnostics.report(codes::sbl::endless_loop, loop.keyword,
                       "this loop can neither wait nor end, so it will trap; add a `wait` or a `break`");
  }
}

}  // namespace

void check_returns(const Program& program, const ControlFlow& flow, Diagnostics& diagnostics) {
  for (const Callable* function : flow.missing_returns) {
    const syntax::Function& written = *function->declaration;
    if (written.is_damaged) continue;
    mention_heir(
        diagnostics.report(codes::sbl::missing_return, written.name, "`{}` can reach its end without returning {}",
                           written.name.text(), program.describe(*function->result)),
        function->site);
  }
}

void check_deferred_calls(const ControlFlow& flow, Diagnostics& diagnostics) {
  if (flow.deferred_calls.empty()) return;
  const std::vector<bool> can_pause = functions_that_pause(flow);
  for (const auto& [callee, function] : flow.deferred_calls) {
    if (!can_pause[function]) continue;
    diagnostics.report(codes::sbl::misplaced, callee,
                       "`{}` can `goto` or `stop`, which a `defer` cannot, since its block is already being left",
                       callee.text());
  }
}

Uses reachable_states(const Program& program, const Lowered& lowered) {
  Uses reachable;
  std::vector<bool> is_seen(lowered.whole.functions.size());
  for (const Monster* monster : program.parents_first) {
    const std::vector<bool> is_entered =
        states_entered(lowered.whole.monsters[monster->index], lowered.flow.effects, is_seen);
    for (std::size_t i = 0; i < is_entered.size(); ++i) {
      const ir::Monster& whole = lowered.whole.monsters[monster->index];
      for (const std::uint32_t group : whole.groups_around(whole.states[i])) reachable.add(monster->groups[group].name);
      if (!is_entered[i]) continue;
      for (const Callable* version = monster->states[i].callable; version != nullptr; version = version->replaced)
        reachable.add(version->declared_at());
    }
  }
  return reachable;
}

void warn_of_dead_code(const Program& program, const Lowered& lowered, Diagnostics& diagnostics) {
  const Uses reachable = reachable_states(program, lowered), slips = warn_of_slips(program, reachable, diagnostics);
  for (const auto& [name, noun, advice] : program.uses.expected()) {
    if (program.uses.has(name) || slips.has(name)) continue;
    diagnostics.report(codes::sbl::unused, name, "the {} `{}` is never used{}", noun, excerpt(name.text()),
                       advice.empty() ? "; remove it, or start its name with `_`" : advice);
  }
  for (const auto& [statement, cause] : lowered.flow.unreachable) {
    diagnostics.report(codes::sbl::unreachable, statement, "this statement is unreachable")
        .relate(cause, "nothing goes on after this");
  }
  for (const Monster* monster : program.parents_first) {
    for (const syntax::State& state : monster->written->states) {
      if (reachable.has(state.name) || slips.has(state.name)) continue;
      diagnostics.report(codes::sbl::unreachable, state.name,
                         "the state `{}` is unreachable: no `goto` or `interrupt` that can run names it",
                         excerpt(state.name.text()));
    }
    for (const Group& group :
         std::span(monster->groups).subspan(monster->parent != nullptr ? monster->parent->groups.size() : 0)) {
      if (reachable.has(group.name) || slips.has(group.name)) continue;
      diagnostics.report(codes::sbl::unreachable, group.name,
                         "the group `{}` has no state, so nothing in it can run; write its states inside its braces",
                         excerpt(group.name.text()));
    }
  }
  warn_of_endless_loops(lowered.flow, diagnostics);
}

}  // namespace gfc::sbl
