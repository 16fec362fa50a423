// Asks whether a tick would come to the step that counts off its sleep, and do nothing on the way. The question is cut
// from the tick's own code, so the rules for guards are still written only in the scheduler.

#include "ir/builder.h"
#include "ir/optimise/crowd.h"
#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

constexpr std::size_t most_instructions = 48;

class WakingWriter {
 public:
  WakingWriter(Module& flat, const Monster& monster)
      : flat_(flat),
        tick_(flat.functions[monster.tick]),
        name_(monster.name + ".is_awake"),
        out_(flat, name_, monster.span, Type::integer),
        leads_to_dozing_(tick_.blocks.size()),
        is_reached_(tick_.blocks.size(), Operand::boolean(false)) {}

  std::optional<Function> write() {
    std::size_t size = 0;
    bool asks_for_state = false;
    for (std::size_t id = tick_.blocks.size(); id-- > 0;) {
      const Instruction& first = first_effect(tick_.blocks[id]);
      const auto leads_there = [&](BlockId successor) { return leads_to_dozing_[successor]; };
      leads_to_dozing_[id] = is_dozing(first) || std::ranges::any_of(first.successors, leads_there);
      if (!leads_to_dozing_[id]) continue;
      size += &first - tick_.blocks[id].data() + first.successors.size() / 2;
      asks_for_state |= first.op == Op::switch_;
    }
    if (!leads_to_dozing_[0] || size > most_instructions) return std::nullopt;
    // A guard mostly fails, so a branch on it is cheap. One on the state is not.
    return asks_for_state ? on_all_paths_at_once() : with_branches();
  }

 private:
  Function with_branches() {
    const auto answer = [&](Operand is_awake) { return Instruction{Op::return_, {}, {is_awake}}; };
    const auto dozes_at = [&](BlockId id) { return is_dozing(first_effect(tick_.blocks[id])); };
    const auto answer_at = [&](BlockId id) { return Operand::integer(dozes_at(id) ? 0 : 1); };
    const auto is_settled_at = [&](BlockId id) { return dozes_at(id) || !leads_to_dozing_[id]; };
    Function copy{name_, tick_.span, Type::integer, 0, tick_.locals};
    const Operand result = copy.add_local({Type::integer});
    for (BlockId id = 0; id < tick_.blocks.size(); ++id) {
      Block& block = copy.blocks.emplace_back(is_settled_at(id) ? Block{answer(answer_at(id))} : tick_.blocks[id]);
      for (Instruction& instruction : block) {
        for (Operand& operand : instruction.operands) operand = if_running(operand);
      }
      const Instruction last = block.back();
      if (last.op != Op::branch || !std::ranges::all_of(last.successors, is_settled_at)) continue;
      block.back() = {
          Op::select, result, {last.operands[0], answer_at(last.successors[0]), answer_at(last.successors[1])}};
      block.push_back(answer(result));
    }
    return copy;
  }

  Function on_all_paths_at_once() {
    is_reached_[0] = Operand::boolean(true);
    for (BlockId id = 0; id < tick_.blocks.size(); ++id) {
      if (leads_to_dozing_[id]) write_block(id);
    }
    out_.emit({Op::return_, {}, {out_.compute(Op::select, {dozes_, Operand::integer(0), Operand::integer(1)})}});
    return out_.finish();
  }

  bool is_dozing(const Instruction& step) const { return counts_in(flat_, tick_, step, builtin::sleep); }

  /// Or else the terminator.
  const Instruction& first_effect(const Block& block) const {
    return *std::ranges::find_if_not(block, [&](const Instruction& each) {
      const bool may_fault = (each.op == Op::divide || each.op == Op::remainder) && each.result.type != Type::real &&
                             (!each.operands[1].is_constant() || each.operands[1].bits == 0);
      return is_pure(each.op) && !may_fault && is_stack_scalar(flat_, tick_, each.result);
    });
  }

  /// One that is not running has no sleep left, so it will be taken for awake.
  Operand if_running(const Operand& operand) const {
    return is_field(flat_, tick_, operand, builtin::status) ? Operand::integer(SBL_RUNNING) : operand;
  }

  Operand value_of(const Operand& operand) {
    if (!if_running(operand).is_local()) return if_running(operand);
    const auto [known, is_new] = values_.try_emplace(operand.bits);
    if (is_new) known->second = out_.local(tick_.locals[operand.bits]);
    return known->second;
  }

  Operand both(Operand a, Operand b) { return out_.compute(Op::bit_and, {a, b}); }
  Operand either(Operand a, Operand b) { return out_.compute(Op::bit_or, {a, b}); }
  Operand opposite(Operand a) { return out_.compute(Op::bit_xor, {a, Operand::boolean(true)}); }

  void write_block(BlockId id) {
    const Operand is_here = is_reached_[id];
    const Instruction& last = first_effect(tick_.blocks[id]);
    for (const Instruction* each = tick_.blocks[id].data(); each != &last; ++each) {
      std::vector<Operand> operands;
      operands.reserve(each->operands.size());
      for (const Operand& operand : each->operands) operands.push_back(value_of(operand));
      const Operand value =
          each->op == Op::copy ? out_.convert(operands[0], each->result.type) : out_.compute(each->op, operands);
      const auto [known, is_new] = values_.try_emplace(each->result.bits, value);
      if (!is_new) known->second = out_.compute(Op::select, {is_here, value, known->second});
    }
    if (is_dozing(last)) dozes_ = either(dozes_, is_here);

    const auto go_to = [&](std::size_t index, Operand condition) {
      Operand& is_there = is_reached_[last.successors[index]];
      is_there = either(is_there, both(is_here, condition));
    };
    if (last.successors.empty()) return;
    Operand goes_elsewhere = Operand::boolean(false);
    for (std::size_t i = 1; i < last.successors.size(); ++i) {
      const Operand subject = value_of(last.operands[0]);
      const Operand goes_here =
          last.op == Op::branch ? opposite(subject) : out_.compute(Op::equal, {subject, last.operands[i]});
      go_to(i, goes_here);
      goes_elsewhere = either(goes_elsewhere, goes_here);
    }
    go_to(0, opposite(goes_elsewhere));
  }

  const Module& flat_;
  const Function& tick_;
  std::string name_;
  Builder out_;
  /// By block of the tick.
  std::vector<bool> leads_to_dozing_;
  std::vector<Operand> is_reached_;
  /// By local of the tick.
  std::map<LocalId, Operand> values_;
  Operand dozes_ = Operand::boolean(false);
};

}  // namespace

std::optional<Function> write_is_awake(Module& optimised, const Monster& monster) {
  return WakingWriter(optimised, monster).write();
}

}  // namespace gfc::ir
