#include "ir/lower/flatten.h"

#include <algorithm>

#include "ir/abi/keys.h"
#include "ir/lower/branch_weights.h"
#include "ir/lower/coroutines.h"
#include "ir/lower/passes.h"
#include "ir/lower/trap_sites.h"
#include "ir/verify.h"

namespace gfc::ir {
namespace {

bool may_outlast_a_tick(const Instruction& instruction) {
  return instruction.op == Op::wait && instruction.operands[0] != Operand::integer(1);
}

/// Each branch that can go straight to the guard's end mostly does.
void expect_to_fail(Function& guard) {
  for (Block& block : guard.blocks) {
    Instruction& last = block.back();
    if (last.op == Op::branch && last.target == 0 && last.successors.back() + 1 == guard.blocks.size())
      last.target = branch_weight::of_a_guard;
  }
}

}  // namespace

Module flatten(const Module& module) {
  require_valid(module);
  const CallGraph graph(module);
  const Layout layout(module, graph);
  Module flat{static_cast<const Declarations&>(module), std::vector<Function>(module.functions.size()),
              module.monsters};
  flat.is_flat = true;
  for (FieldId id = 0; id < flat.fields.size(); ++id)
    flat.fields[id].offset = static_cast<std::uint32_t>(layout.fields[id]);
  add_keys(flat);
  const WalkerPlan walkers(module, graph, layout.frames, flat);
  const WorkCharges charges(module, graph, layout.frames);
  const std::vector<Defers> defers(module.functions.begin(), module.functions.end());
  const bool has_defers = std::ranges::any_of(defers, [](const Defers& each) { return !each.all.empty(); });
  const FlatPlan plan{module, layout, charges, walkers, defers, has_defers, flat};
  ResumePoints resume_points;
  for (FunctionId id = 0; id < module.functions.size(); ++id)
    flat.functions[id] = write_flat_function(plan, id, resume_points);
  const std::vector<bool> can_sleep = functions_reaching(module, graph, may_outlast_a_tick);
  for (std::size_t i = 0; i < flat.monsters.size(); ++i) {
    for (const FunctionId guard : module.monsters[i].guards) expect_to_fail(flat.functions[guard]);
    for (const Group& group : module.monsters[i].groups) {
      for (const FunctionId guard : group.guards) expect_to_fail(flat.functions[guard]);
    }
    for (const State& state : module.monsters[i].states) {
      for (const FunctionId guard : state.guards) expect_to_fail(flat.functions[guard]);
    }
    flat.monsters[i].can_sleep =
        std::ranges::any_of(module.monsters[i].states, [&](const State& state) { return can_sleep[state.body]; });
    add_entry_points(module, layout, walkers, i, flat);
  }
  use_first_of_equal_trap_sites(flat);
  add_schemas(module, graph, layout, resume_points, flat);
  require_valid(flat);
  return flat;
}

}  // namespace gfc::ir
