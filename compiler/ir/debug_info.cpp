#include "ir/debug_info.h"

#include <algorithm>

#include "ir/lower/branch_weights.h"

namespace gfc::ir {
namespace {

/// A statement such as `break` is a lone jump too, but it has a span of its own.
bool only_leaves(const Block& block, Span span_before) {
  const Instruction& first = block.front();
  return (first.op == Op::jump || first.op == Op::return_) && first.span == span_before;
}

}  // namespace

Module with_glue_at_headings(Module flat) {
  for (Function& function : flat.functions) {
    Span span_before;
    // The blocks that deal with a trap lie between its test and the block where the code goes on.
    BlockId end_of_trap = 0;
    for (BlockId id = 0; id < function.blocks.size(); ++id) {
      Block& block = function.blocks[id];
      const bool is_glue = id < end_of_trap || only_leaves(block, span_before);
      const Instruction& last = block.back();
      span_before = last.span;
      if (last.op == Op::branch && last.target == branch_weight::of_no_trap)
        end_of_trap = std::max(end_of_trap, last.successors.front());
      if (!is_glue) continue;
      for (Instruction& instruction : block) instruction.span = function.span;
    }
  }
  return flat;
}

}  // namespace gfc::ir
