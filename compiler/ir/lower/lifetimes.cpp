#include "ir/lower/lifetimes.h"

#include <algorithm>

namespace gfc::ir {

Lifetimes::Lifetimes(const Module& module, const Function& function) : block_starts{2}, locals(function.locals.size()) {
  for (BlockId id = 0; id < function.blocks.size(); ++id)
    block_starts.push_back(moment_of(id, function.blocks[id].size()));
  std::fill_n(locals.begin(), function.parameter_count, Interval{0, 0});

  // Stretches that run again once they have been entered: loops, and races, whose branches take turns.
  std::vector<Interval> repeats;
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    std::uint32_t moment = block_starts[id];
    for (const Instruction& instruction : function.blocks[id]) {
      for_each_operand(instruction, [&](const Operand& operand) {
        if (!operand.is_local()) return;
        // An extern action is given its arguments again at each poll.
        const bool is_reread = is_polled(module, instruction) && &operand != &instruction.result;
        Interval& life = locals[operand.bits];
        life = {std::min(life.first, moment), std::max(life.last, is_reread ? moment + 1 : moment)};
      });
      for (const BlockId successor : instruction.successors) {
        if (successor <= id) repeats.push_back({block_starts[successor], moment + 1});
      }
      if (is_fork(instruction.op)) repeats.push_back({moment, block_starts[instruction.successors.back()] - 1});
      moment += 2;
    }
  }

  // A value that enters such a stretch lives to its end.
  std::ranges::sort(repeats, {}, &Interval::first);
  for (Interval& life : locals) {
    auto repeat = std::ranges::upper_bound(repeats, life.first, {}, &Interval::first);
    for (; repeat != repeats.end() && repeat->first <= life.last; ++repeat)
      life.last = std::max(life.last, repeat->last);
  }
}

}  // namespace gfc::ir
