#include "ir/optimise/crowd.h"

#include "ir/call_graph.h"

namespace gfc::ir {
namespace {

bool needs_host(const Instruction& instruction) {
  return is_for_host(instruction.op) || instruction.place.owner.type != Type::none;
}

/// A script or a test, of which there is no crowd.
bool runs_once(const Monster& monster) { return monster.states[monster.start].is_final; }

}  // namespace

bool has_step(const Module& flat, const Monster& monster) {
  return flat.is_for_worlds && !flat.is_cold && !runs_once(monster);
}

std::vector<CrowdPlan> plan_crowds(Module& optimised) {
  const std::vector<bool> calls_host = functions_reaching(optimised, CallGraph(optimised), needs_host);
  const auto add = [&](std::optional<Function> function) {
    return function ? std::optional(optimised.add_function(std::move(*function))) : std::nullopt;
  };
  std::vector<CrowdPlan> plans;
  for (const Monster& monster : optimised.monsters) {
    CrowdPlan& plan = plans.emplace_back();
    if (runs_once(monster)) continue;
    plan.calls_host = calls_host[monster.tick];
    const bool can_use_waking = monster.can_sleep && (optimised.is_for_worlds || !plan.calls_host);
    const std::optional<FunctionId> is_awake = add(can_use_waking ? write_is_awake(optimised, monster) : std::nullopt);
    if (has_step(optimised, monster)) plan.step = add(write_step(optimised, monster, is_awake));
    if (plan.calls_host) continue;
    plan.is_awake = is_awake;
    plan.group = add(write_group(optimised, monster, plan.group_count));
    if (plan.step) plan.step_in_lanes = write_step_in_lanes(optimised, monster, optimised.functions[*plan.step]);
  }
  return plans;
}

}  // namespace gfc::ir
