#include "ir/optimise/crowd.h"

#include <algorithm>
#include <utility>

#include "ir/call_graph.h"
#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

/// A script or a test, of which there is no crowd.
bool runs_once(const Monster& monster) { return monster.states[monster.start].is_final; }

}  // namespace

bool has_step(const Module& flat, const Monster& monster) {
  return flat.is_for_worlds && !flat.is_cold && !runs_once(monster);
}

bool has_effect(const Function& function, const Instruction& instruction) {
  if (is_terminator(instruction.op)) return false;
  const Operand& target = instruction.op == Op::store ? instruction.place.root : instruction.result;
  return instruction.op > Op::store || needs_host(instruction) ||
         function.locals[target.bits].storage != Local::Storage::stack;
}

bool may_rewrite_same_value(const Module& flat, const Function& tick, const Instruction& instruction) {
  if (instruction.op != Op::copy || !instruction.operands[0].is_constant() || !has_effect(tick, instruction))
    return false;
  const auto writes = [&](FieldId field) { return is_field(flat, tick, instruction.result, field); };
  if (writes(builtin::state) || writes(builtin::status) || writes(builtin::sleep)) return false;
  // Comparing tells nothing of the bits of a float, nor of a frame's bool, which may share its byte with a word.
  const Local& target = tick.locals[instruction.result.bits];
  return flat.types.is_word(target.type) || (target.type == Type::boolean && target.storage == Local::Storage::monster);
}

void spread_backwards(const Function& function, std::vector<bool>& is_marked,
                      const std::function<bool(BlockId)>& can_pass) {
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    for (auto id = static_cast<BlockId>(function.blocks.size()); id-- > 0;) {
      const auto leads_there = [&](BlockId next) { return is_marked[next]; };
      if (!is_marked[id] && std::ranges::any_of(function.blocks[id].back().successors, leads_there) && can_pass(id))
        is_marked[id] = has_spread = true;
    }
  }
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
    if (!plan.calls_host) {
      if (monster.can_sleep) plan.is_awake = add(write_is_awake(optimised, monster));
      plan.group = add(write_group(optimised, monster, plan.group_count));
      if (has_step(optimised, monster)) plan.tick_in_lanes = write_tick_in_lanes(optimised, monster);
    }
    if (has_step(optimised, monster)) plan.step = add(write_step(optimised, monster));
  }
  return plans;
}

}  // namespace gfc::ir
