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

std::vector<CrowdPlan> plan_crowds(Module& optimised) {
  const std::vector<bool> calls_host = functions_reaching(optimised, CallGraph(optimised), needs_host);
  const auto add = [&](std::optional<Function> function) {
    return function ? std::optional(optimised.add_function(std::move(*function))) : std::nullopt;
  };
  std::vector<CrowdPlan> plans;
  for (const Monster& monster : optimised.monsters) {
    CrowdPlan& plan = plans.emplace_back();
    if (calls_host[monster.tick] || runs_once(monster)) continue;
    if (monster.can_sleep) plan.is_awake = add(write_is_awake(optimised, monster));
    plan.group = add(write_group(optimised, monster, plan.group_count));
  }
  return plans;
}

}  // namespace gfc::ir
