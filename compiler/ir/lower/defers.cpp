#include "ir/lower/defers.h"

#include <algorithm>

namespace gfc::ir {

Defers::Defers(const Function& function) {
  if (std::ranges::none_of(function.blocks, [](const Block& block) { return block.back().op == Op::defer; })) return;
  pending.resize(function.blocks.size());
  // Each block but the first has a predecessor before it, and all its predecessors agree.
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    const Instruction& last = function.blocks[id].back();
    const std::optional<BlockId> here = pending[id];
    if (last.op == Op::defer) {
      all[last.successors.front()] = {last.successors.back(), here, last.span};
      pending[last.successors.back()] = last.successors.front();
    } else if (last.op == Op::run_deferred) {
      pending[last.successors.front()] = all.at(here.value()).outer;
    } else if (is_fork(last.op)) {
      pending[last.successors.back()] = here;
    } else {
      for (const BlockId successor : last.successors) pending[successor] = here;
    }
  }
}

}  // namespace gfc::ir
