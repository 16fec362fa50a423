#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// A stretch of a function's instructions in block order, both ends included.
///
/// Parameters arrive at moment 0. Each instruction has two moments: the even one is its own, and the odd one follows
/// any wait in it.
struct Interval {
  std::uint32_t first = UINT32_MAX;
  std::uint32_t last = 0;
};

struct Lifetimes {
  Lifetimes(const Module& module, const Function& function);

  /// The moment of each block's first instruction, and then one past the end.
  std::vector<std::uint32_t> block_starts;
  /// From the first write to the last moment at which the value might still be read.
  std::vector<Interval> locals;

  std::uint32_t moment_of(BlockId block, std::size_t index) const {
    return block_starts[block] + 2 * static_cast<std::uint32_t>(index);
  }
};

inline bool is_polled(const Module& module, const Instruction& instruction) {
  return instruction.op == Op::call_extern && module.externs[instruction.target].is_action;
}

}  // namespace gfc::ir
