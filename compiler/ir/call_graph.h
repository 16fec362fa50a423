#pragma once

#include "ir/module.h"

namespace gfc::ir {

struct CallGraph {
  explicit CallGraph(const Module& module);

  /// Each function's `call` instructions.
  std::vector<std::vector<const Instruction*>> calls;
  /// Every function, after those that it calls (unless they recurse).
  std::vector<FunctionId> callees_first;
  /// Chains of calls that come back to the function where they start. No function is in two.
  std::vector<std::vector<const Instruction*>> cycles;
};

/// Whether it calls the host. So does any use of another monster's variable, though a test's needs no `find` first.
inline bool needs_host(const Instruction& instruction) {
  return is_for_host(instruction.op) || instruction.place.owner.type != Type::none;
}

/// By function: whether it, or any that it can come to call, has an instruction for which `is_wanted` holds.
std::vector<bool> functions_reaching(const Module& module, const CallGraph& graph, const auto& is_wanted) {
  std::vector<bool> reaches(module.functions.size());
  for (const FunctionId id : graph.callees_first) {
    for_each_instruction(module.functions[id], [&](const Instruction& each) {
      if (is_wanted(each) || (each.op == Op::call && reaches[each.target])) reaches[id] = true;
    });
  }
  return reaches;
}

}  // namespace gfc::ir
