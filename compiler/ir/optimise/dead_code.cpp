#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

/// How many instructions a result may be moved back over.
constexpr std::size_t reach = 12;

/// A call may or may not set what it gets by reference, so that counts as a read.
void for_each_read(const Instruction& instruction, const auto& visit) {
  for_each_operand(instruction, [&](const Operand& operand) {
    if (operand.is_local() && &operand != &instruction.result) visit(operand);
  });
}

class Sweeper {
 public:
  Sweeper(const Module& flat, Function& function)
      : flat_(flat), function_(function), live_in_(function.locals.size(), nowhere) {}

  void run() {
    const std::vector<std::vector<LocalId>> live = live_on_entry(flat_, function_);
    for (block_ = 0; block_ < function_.blocks.size(); ++block_) {
      for (const BlockId successor : function_.blocks[block_].back().successors) {
        for (const LocalId id : live[successor]) live_in_[id] = block_;
      }
      sweep(function_.blocks[block_]);
    }
  }

 private:
  static constexpr BlockId nowhere = UINT32_MAX;

  bool is_dead(const Operand& operand) const {
    return is_stack_scalar(flat_, function_, operand) && live_in_[operand.bits] != block_;
  }

  void sweep(Block& block) {
    Block kept;
    while (!block.empty()) {
      Instruction last = std::move(block.back());
      block.pop_back();
      if (only_computes(last) && is_dead(last.result)) continue;
      if (last.op == Op::copy && is_dead(last.operands[0]) && redirect(block, last.operands[0], last.result)) continue;
      if (last.result.is_local()) live_in_[last.result.bits] = nowhere;
      for_each_read(last, [&](const Operand& operand) { live_in_[operand.bits] = block_; });
      kept.push_back(std::move(last));
    }
    std::ranges::reverse(kept);
    block = std::move(kept);
  }

  /// Has the instruction that gave `from` set `to` instead, if nothing since could tell.
  bool redirect(Block& before, Operand from, Operand to) const {
    for (std::size_t back = 1; from.type == to.type && back <= std::min(reach, before.size()); ++back) {
      Instruction& earlier = before[before.size() - back];
      if (earlier.result == from && only_computes(earlier)) {
        earlier.result = to;
        return true;
      }
      bool could_tell = !is_pure(earlier.op);
      for_each_operand(earlier, [&](const Operand& operand) {
        could_tell |= operand == from || (operand.is_local() && overlap(flat_, function_, operand.bits, to.bits));
      });
      if (could_tell) break;
    }
    return false;
  }

  const Module& flat_;
  Function& function_;
  BlockId block_ = 0;
  /// By local: `block_` if it is live at the instruction in hand.
  std::vector<BlockId> live_in_;
};

}  // namespace

std::vector<std::vector<LocalId>> live_on_entry(const Module& flat, const Function& function) {
  std::vector<std::vector<BlockId>> predecessors(function.blocks.size());
  std::vector<std::vector<BlockId>> readers(function.locals.size()), setters(function.locals.size());
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    for (const BlockId successor : function.blocks[id].back().successors) predecessors[successor].push_back(id);
    for (const Instruction& instruction : function.blocks[id]) {
      for_each_read(instruction, [&](const Operand& operand) {
        const bool is_set_here = !setters[operand.bits].empty() && setters[operand.bits].back() == id;
        if (!is_set_here && is_stack_scalar(flat, function, operand)) readers[operand.bits].push_back(id);
      });
      if (instruction.result.is_local()) setters[instruction.result.bits].push_back(id);
    }
  }
  std::vector<std::vector<LocalId>> live(function.blocks.size());
  for (LocalId local = 0; local < readers.size(); ++local) {
    for (std::vector<BlockId>& open = readers[local]; !open.empty();) {
      const BlockId id = open.back();
      open.pop_back();
      if (!live[id].empty() && live[id].back() == local) continue;
      live[id].push_back(local);
      for (const BlockId predecessor : predecessors[id]) {
        if (!std::ranges::binary_search(setters[local], predecessor)) open.push_back(predecessor);
      }
    }
  }
  return live;
}

void remove_dead_code(const Module& flat, Function& function) { Sweeper(flat, function).run(); }

}  // namespace gfc::ir
