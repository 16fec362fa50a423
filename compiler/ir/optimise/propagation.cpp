#include <utility>

#include "ir/lower/branch_weights.h"
#include "ir/optimise/facts.h"
#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

/// How far to look beyond a jump, in instructions, and how many of those may be left to do.
constexpr std::size_t most_examined = 64;
constexpr std::size_t most_copied = 8;

class Propagator {
 public:
  Propagator(const Module& flat, Function& function)
      : flat_(flat),
        function_(function),
        live_(live_on_entry(flat, function)),
        on_entry_(function.blocks.size()),
        entrances_(function.blocks.size()) {
    on_entry_[0].emplace(flat, function);
    for (BlockId id = 0; id < on_entry_.size(); ++id) {
      for (const BlockId successor : function.blocks[id].back().successors) {
        ++entrances_[successor];
        // Nothing is known at the head of a loop, so one pass is enough.
        if (successor <= id) on_entry_[successor].emplace(flat, function);
      }
    }
  }

  void run() {
    for (BlockId id = 0; id < on_entry_.size(); ++id) {
      if (on_entry_[id]) visit(id, *std::exchange(on_entry_[id], std::nullopt));
    }
  }

 private:
  void visit(BlockId id, Facts facts) {
    Block block;
    for (Instruction& instruction : function_.blocks[id]) {
      if (facts.apply(instruction)) block.push_back(std::move(instruction));
    }
    if (const auto only = facts.decide(block.back())) block.back() = {.op = Op::jump, .successors = {*only}};
    function_.blocks[id] = std::move(block);
    for (std::size_t i = 0; i < function_.blocks[id].back().successors.size(); ++i) {
      Facts on_edge = facts;
      on_edge.follow(function_.blocks[id], i);
      const BlockId successor = thread(id, function_.blocks[id].back().successors[i], std::move(on_edge));
      function_.blocks[id].back().successors[i] = successor;
    }
  }

  /// Gives the block to go to in place of `target`.
  BlockId thread(BlockId from, BlockId target, Facts facts) {
    Block copied;
    if (entrances_[target] > 1) target = look_ahead(target, facts, copied);
    if (target > from) {
      facts.keep_only(live_[target]);
      on_entry_[target] ? on_entry_[target]->join(facts) : void(on_entry_[target] = std::move(facts));
    }
    if (copied.empty()) return target;
    copied.push_back({.op = Op::jump, .successors = {target}});
    function_.blocks.push_back(std::move(copied));
    return static_cast<BlockId>(function_.blocks.size() - 1);
  }

  /// Goes on from `target` to just past the last branch that the facts decide. `copied` gets what must be done on the
  /// way.
  BlockId look_ahead(BlockId target, Facts& facts, Block& copied) const {
    Facts ahead = facts;
    Block pending;
    std::size_t examined = 0, cost = 0;
    for (BlockId id = target; (examined += function_.blocks[id].size()) <= most_examined;) {
      for (Instruction instruction : function_.blocks[id]) {
        if (!only_computes(instruction) && !is_terminator(instruction.op)) return target;
        if (!ahead.apply(instruction)) continue;
        const bool is_free = instruction.op == Op::copy && instruction.operands[0].is_constant() &&
                             is_stack_scalar(flat_, function_, instruction.result);
        cost += is_free || is_terminator(instruction.op) ? 0 : 1;
        pending.push_back(std::move(instruction));
      }
      const Instruction last = std::move(pending.back());
      pending.pop_back();
      const std::optional<BlockId> next = ahead.decide(last);
      // Each turn of a loop starts with a check, so stopping there keeps loops whole.
      if (!next || cost > most_copied || (last.op == Op::branch && last.target == branch_weight::of_no_trap)) break;
      id = *next;
      if (last.op == Op::jump || id >= on_entry_.size()) continue;
      std::ranges::move(pending, std::back_inserter(copied));
      pending.clear();
      facts = ahead;
      target = id;
    }
    return target;
  }

  const Module& flat_;
  Function& function_;
  /// These are by block, for those that there were at the start.
  std::vector<std::vector<LocalId>> live_;
  std::vector<std::optional<Facts>> on_entry_;
  std::vector<std::uint32_t> entrances_;
};

}  // namespace

void propagate(const Module& flat, Function& function) { Propagator(flat, function).run(); }

}  // namespace gfc::ir
