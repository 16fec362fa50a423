// Runs a function's blocks in their order, each for the lanes that have come to it. A branch only divides its mask
// between its successors. The vector code has real branches for two purposes: to go round a loop while any lane does,
// and to skip a long stretch of blocks that no lane has entered.

#include "backends/llvm/lanes.h"

#include "backends/llvm/lane_values.h"
#include "ir/optimise/passes.h"

namespace gfc::codegen {
namespace {

/// In instructions. A shorter stretch costs less than a test of its mask, which may be mispredicted.
constexpr std::size_t shortest_skipped = 12;

class LaneControl {
 public:
  LaneControl(Lanes& lanes, const ir::Module& flat, const ir::Monster& monster, const ir::Function& function)
      : lanes_(lanes),
        writer_(lanes.writer),
        out_(lanes.out),
        blocks_(function.blocks),
        values_(lanes, flat, monster, function),
        live_(ir::live_on_entry(flat, function)),
        predecessors_(blocks_.size()) {
    for (ir::BlockId id = 0; id < blocks_.size(); ++id) {
      for (const ir::BlockId next : successors_of(id)) predecessors_[next].push_back(id);
    }
  }

  llvm::Value* write(llvm::Value* mask) {
    for (ir::BlockId id = 0; id < blocks_.size(); ++id)
      waiting_.push_back(writer_.variable(id == 0 ? mask : no_lanes()));
    for (std::size_t i = 0; i <= blocks_.size(); ++i) starts_.push_back(writer_.block());
    out_.CreateBr(starts_[0]);
    for (ir::BlockId id = 0; id < blocks_.size(); ++id) write_block(id);
    out_.SetInsertPoint(starts_.back());
    return writer_.get(results_);
  }

 private:
  llvm::Value* no_lanes() const { return llvm::Constant::getNullValue(lanes_.masks); }
  const std::vector<ir::BlockId>& successors_of(ir::BlockId id) const { return blocks_[id].back().successors; }

  /// The end of the longest stretch that lanes can enter only at `first`, and that has none left in it whenever they
  /// come back to `first` or to a block before that. It is `first` if the stretch is not worth skipping.
  ir::BlockId end_of_stretch(ir::BlockId first) const {
    ir::BlockId end = first, latest_way_in = first;
    std::size_t size = 0;
    for (ir::BlockId last = first; last < blocks_.size(); ++last) {
      if (last != first) {
        if (std::ranges::min(predecessors_[last]) < first) break;
        latest_way_in = std::max(latest_way_in, std::ranges::max(predecessors_[last]));
      }
      const std::vector<ir::BlockId>& successors = successors_of(last);
      const bool goes_back_out = std::ranges::any_of(successors, [&](ir::BlockId next) { return next <= first; });
      const bool goes_back_in =
          std::ranges::any_of(successors, [&](ir::BlockId next) { return next > first && next <= last; });
      size += blocks_[last].size();
      if (latest_way_in <= last && size >= shortest_skipped && !(goes_back_out && goes_back_in)) end = last + 1;
      if (goes_back_out) break;
    }
    return end;
  }

  void jump_if(llvm::Value* condition, ir::BlockId target) {
    llvm::BasicBlock* next = writer_.block();
    out_.CreateCondBr(condition, starts_[target], next);
    out_.SetInsertPoint(next);
  }

  void write_block(ir::BlockId id) {
    out_.SetInsertPoint(starts_[id]);
    llvm::Value* mask = writer_.get(waiting_[id]);
    writer_.set(waiting_[id], no_lanes());
    if (const ir::BlockId end = end_of_stretch(id); end != id) jump_if(out_.CreateNot(lanes_.any(mask)), end);

    values_.begin_block(mask);
    for (const ir::Instruction& each : blocks_[id])
      ir::is_terminator(each.op) ? divide(mask, each) : values_.write(each);
    std::set<ir::LocalId> live;
    for (const ir::BlockId next : successors_of(id)) live.insert(live_[next].begin(), live_[next].end());
    values_.end_block(live);

    for (const ir::BlockId next : std::set(successors_of(id).begin(), successors_of(id).end())) {
      if (next <= id) jump_if(lanes_.any(writer_.get(waiting_[next])), next);
    }
    out_.CreateBr(starts_[id + 1]);
  }

  void divide(llvm::Value* mask, const ir::Instruction& last) {
    if (last.op == ir::Op::return_) {
      if (last.operands[0].bits != 0) writer_.set(results_, out_.CreateOr(writer_.get(results_), mask));
      return;
    }
    llvm::Value* subject = last.op == ir::Op::jump ? nullptr : values_.value_of(last.operands[0]);
    const auto send = [&](llvm::Value* some, ir::BlockId next) {
      writer_.set(waiting_[next], out_.CreateOr(writer_.get(waiting_[next]), some));
    };
    llvm::Value* rest = mask;
    for (std::size_t i = 1; i < last.successors.size(); ++i) {
      llvm::Value* goes_there = last.op == ir::Op::branch
                                    ? out_.CreateNot(subject)
                                    : lanes_.to_mask(out_.CreateICmpEQ(subject, lanes_.each(last.operands[i].bits)));
      send(out_.CreateAnd(mask, goes_there), last.successors[i]);
      rest = out_.CreateAnd(rest, out_.CreateNot(goes_there));
    }
    send(rest, last.successors[0]);
  }

  Lanes& lanes_;
  FunctionWriter& writer_;
  llvm::IRBuilder<>& out_;
  const std::vector<ir::Block>& blocks_;
  LaneValues values_;
  /// All these are by block.
  std::vector<std::vector<ir::LocalId>> live_;
  std::vector<std::vector<ir::BlockId>> predecessors_;
  /// The mask of the lanes that have come to it.
  std::vector<llvm::AllocaInst*> waiting_;
  /// With one more, for the end.
  std::vector<llvm::BasicBlock*> starts_;
  llvm::AllocaInst* results_ = writer_.variable(no_lanes());
};

}  // namespace

llvm::Value* run_in_lanes(Lanes& lanes, llvm::Value* mask, const ir::Module& flat, const ir::Monster& monster,
                          const ir::Function& function) {
  return LaneControl(lanes, flat, monster, function).write(mask);
}

}  // namespace gfc::codegen
