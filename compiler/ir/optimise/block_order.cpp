#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

/// Every loop counts its turns, so none is made only of jumps.
void skip_mere_jumps(Function& function) {
  for (std::size_t id = function.blocks.size(); id-- > 0;) {
    Instruction& last = function.blocks[id].back();
    for (BlockId& successor : last.successors) {
      while (function.blocks[successor].front().op == Op::jump)
        successor = function.blocks[successor].front().successors[0];
    }
    const auto is_the_first = [&](BlockId successor) { return successor == last.successors[0]; };
    if (last.op != Op::return_ && std::ranges::all_of(last.successors, is_the_first))
      last = {.op = Op::jump, .successors = {last.successors[0]}};
  }
}

/// Also counts the ways into each block.
std::vector<BlockId> reverse_postorder(const Function& function, std::vector<std::uint32_t>& entrances) {
  std::vector<BlockId> order;
  // Each with how many of its successors have been visited. The last goes first, so as to come out last.
  std::vector<std::pair<BlockId, std::size_t>> open{{0, 0}};
  for (entrances[0] = 1; !open.empty();) {
    auto& [id, visited] = open.back();
    const auto& successors = function.blocks[id].back().successors;
    if (visited == successors.size()) {
      order.push_back(id);
      open.pop_back();
    } else if (const BlockId next = successors[successors.size() - ++visited]; entrances[next]++ == 0) {
      open.emplace_back(next, 0);
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace

void order_blocks(Function& function) {
  skip_mere_jumps(function);
  std::vector<std::uint32_t> entrances(function.blocks.size());
  std::vector<BlockId> new_ids(function.blocks.size());
  std::vector<Block> ordered;
  for (const BlockId id : reverse_postorder(function, entrances)) {
    if (function.blocks[id].empty()) continue;
    new_ids[id] = static_cast<BlockId>(ordered.size());
    Block& block = ordered.emplace_back(std::move(function.blocks[id]));
    while (block.back().op == Op::jump && entrances[block.back().successors[0]] == 1) {
      Block& next = function.blocks[block.back().successors[0]];
      block.pop_back();
      std::ranges::move(next, std::back_inserter(block));
      next.clear();
    }
  }
  for (Block& block : ordered) {
    for (BlockId& successor : block.back().successors) successor = new_ids[successor];
  }
  function.blocks = std::move(ordered);
}

}  // namespace gfc::ir
