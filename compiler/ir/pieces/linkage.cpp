#include "ir/pieces/linkage.h"

#include <algorithm>

namespace gfc::ir {

std::vector<bool> used_functions(const Module& flat, const std::vector<Linkage>& linkage) {
  std::vector<FunctionId> open;
  for (const Monster& monster : flat.monsters) std::ranges::copy(entry_points_of(monster), std::back_inserter(open));
  for (FunctionId id = 0; id < linkage.size(); ++id) {
    if (linkage[id] == Linkage::exported) open.push_back(id);
  }
  std::vector<bool> is_used(flat.functions.size());
  while (!open.empty()) {
    const FunctionId id = open.back();
    open.pop_back();
    if (is_used[id]) continue;
    is_used[id] = true;
    if (linkage[id] == Linkage::imported) continue;
    for_each_instruction(flat.functions[id], [&](const Instruction& instruction) {
      if (instruction.op == Op::call) open.push_back(instruction.target);
    });
  }
  return is_used;
}

std::vector<FunctionId> entry_points_of(const Monster& monster) {
  std::vector<FunctionId> entry_points{monster.initialise, monster.tick, monster.stop};
  std::ranges::copy(monster.receivers, std::back_inserter(entry_points));
  return entry_points;
}

}  // namespace gfc::ir
