#include "languages/sbl/verify/warnings.h"

#include <algorithm>

#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

/// `is_seen` is by function. It can be shared between monsters, since a function that they share names no state.
std::vector<bool> reachable_states(const ir::Monster& monster, const std::vector<Flow>& flows,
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
  };
  add_reactions(monster);
  for (reach(monster.start); !open.empty();) {
    const ir::FunctionId id = open.back();
    open.pop_back();
    if (is_seen[id]) continue;
    is_seen[id] = true;
    open.insert(open.end(), flows[id].calls.begin(), flows[id].calls.end());
    std::ranges::for_each(flows[id].states, reach);
  }
  return is_reached;
}

}  // namespace

void Warnings::expect_use(const syntax::Word& name, std::string_view noun, std::string_view advice) {
  if (!name.text.starts_with('_')) expected_.push_back({name, noun, advice});
}

void Warnings::add_flow(ir::FunctionId function, Flow flow) {
  if (flows_.size() <= function) flows_.resize(function + 1);
  flows_[function] = std::move(flow);
}

void Warnings::report(const ir::Module& module, Diagnostics& diagnostics) {
  flows_.resize(module.functions.size());
  for (const auto& [name, noun, advice] : expected_) {
    if (is_used(name)) continue;
    diagnostics.report(codes::sbl::unused, name.span, "the {} `{}` is never used{}", noun, excerpt(name.text),
                       advice.empty() ? "; remove it, or start its name with `_`" : advice);
  }
  for (const auto& [statement, cause] : unreachable_)
    diagnostics.report(codes::sbl::unreachable, statement, "this statement is unreachable")
        .relate(cause, "nothing goes on after this");
  report_states(module, diagnostics);
  if (!loops_.empty()) report_loops(diagnostics);
}

void Warnings::report_states(const ir::Module& module, Diagnostics& diagnostics) {
  std::vector<bool> is_seen(flows_.size());
  std::vector<std::vector<bool>> is_reached;
  is_reached.reserve(module.monsters.size());
  for (const ir::Monster& monster : module.monsters) is_reached.push_back(reachable_states(monster, flows_, is_seen));
  for (const DeclaredState& state : states_) {
    if (is_reached[state.monster][state.index]) note_use(state.name);
  }
  std::unordered_set<const char*> reported;
  for (const DeclaredState& state : states_) {
    if (is_used(state.name) || !reported.insert(state.name.text.data()).second) continue;
    diagnostics.report(codes::sbl::unreachable, state.name.span,
                       "the state `{}` is unreachable: no `goto` or `interrupt` that can run names it",
                       excerpt(state.name.text));
  }
}

void Warnings::report_loops(Diagnostics& diagnostics) const {
  std::vector<std::vector<ir::FunctionId>> callers(flows_.size());
  std::vector<ir::FunctionId> open;
  for (ir::FunctionId id = 0; id < flows_.size(); ++id) {
    for (const ir::FunctionId callee : flows_[id].calls) callers[callee].push_back(id);
    if (flows_[id].pauses != 0) open.push_back(id);
  }
  std::vector<bool> can_pause(flows_.size());
  while (!open.empty()) {
    const ir::FunctionId id = open.back();
    open.pop_back();
    if (!can_pause[id]) open.insert(open.end(), callers[id].begin(), callers[id].end());
    can_pause[id] = true;
  }
  for (const ClosedLoop& loop : loops_) {
    if (std::ranges::any_of(loop.calls, [&](ir::FunctionId id) { return can_pause[id]; })) continue;
    diagnostics.report(codes::sbl::endless_loop, loop.span,
                       "this loop can neither wait nor end, so it will trap; add a `wait` or a `break`");
  }
}

}  // namespace gfc::sbl
