#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

/// Records that a call is inlined. The calls that were inlined into the callee are recorded again, as lying within it.
class CallNesting {
 public:
  CallNesting(std::vector<InlinedCall>& calls, const Instruction& call) : calls_(calls) {
    copies_[0] = add({call.target, call.span, call.inlined_call});
  }

  /// Gives the `inlined_call` for a copy of one of the callee's instructions.
  std::uint32_t copy_of(std::uint32_t original) {
    if (const auto known = copies_.find(original); known != copies_.end()) return known->second;
    InlinedCall call = calls_[original - 1];
    call.outer = copy_of(call.outer);
    return copies_[original] = add(call);
  }

 private:
  std::uint32_t add(const InlinedCall& call) {
    calls_.push_back(call);
    return static_cast<std::uint32_t>(calls_.size());
  }

  std::vector<InlinedCall>& calls_;
  std::map<std::uint32_t, std::uint32_t> copies_;
};

/// Adds a copy of the callee's blocks, which ends by jumping to the block that will follow them.
void append_body(Module& flat, const Instruction& call, Block& before, Function& caller) {
  const Function& callee = flat.functions[call.target];
  const auto first = static_cast<BlockId>(caller.blocks.size());
  const auto after = static_cast<BlockId>(first + callee.blocks.size());
  std::vector<Operand> renamed(callee.locals.size());
  const auto rename = [&](Operand& operand) {
    if (!operand.is_local()) return;
    if (renamed[operand.bits].type == Type::none) {
      Local local = callee.locals[operand.bits];
      if (local.storage == Local::Storage::frame) local.offset += call.frame_offset;
      renamed[operand.bits] = caller.add_local(std::move(local));
    }
    operand = renamed[operand.bits];
  };
  for (LocalId id = 0; id < callee.parameter_count; ++id) {
    if (callee.locals[id].storage == Local::Storage::reference) {
      renamed[id] = call.operands[id];
    } else {
      before.push_back(
          in_place_of(call, {Op::copy, {Operand::Kind::local, callee.locals[id].type, id}, {call.operands[id]}}));
      rename(before.back().result);
    }
  }
  before.push_back({.op = Op::jump, .successors = {first}});

  CallNesting nesting(flat.inlined_calls, call);
  for (Block block : callee.blocks) {
    for (Instruction& instruction : block) {
      for_each_operand(instruction, rename);
      instruction.inlined_call = nesting.copy_of(instruction.inlined_call);
      for (BlockId& successor : instruction.successors) successor += first;
      if (instruction.op == Op::call) instruction.frame_offset += call.frame_offset;
    }
    if (block.back().op == Op::return_) {
      block.back().op = Op::copy;
      block.back().result = call.result;
      block.push_back({.op = Op::jump, .successors = {after}});
    }
    caller.blocks.push_back(std::move(block));
  }
}

}  // namespace

void inline_calls(Module& flat, Function& caller, const std::function<bool(FunctionId)>& is_wanted) {
  const std::size_t own_blocks = caller.blocks.size();
  for (std::size_t id = 0; id < own_blocks; ++id) {
    std::size_t home = id;
    Block piece;
    for (Instruction& instruction : Block(std::move(caller.blocks[id]))) {
      if (instruction.op != Op::call || !is_wanted(instruction.target)) {
        piece.push_back(std::move(instruction));
        continue;
      }
      append_body(flat, instruction, piece, caller);
      caller.blocks[home].swap(piece);
      piece.clear();
      home = caller.blocks.size();
      caller.blocks.emplace_back();
    }
    caller.blocks[home] = std::move(piece);
  }
}

}  // namespace gfc::ir
