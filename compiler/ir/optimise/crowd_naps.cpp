// Finds a monster's nap in two ways. It *observes* whether the tick was idle, which is to say that it changed nothing
// but its counters, asked the host nothing and did not read `ticks`. The next must then go the same way, for as long as
// there is sleep to count off. And it *predicts*, by `is_awake`, whether the next tick would be idle.

#include <utility>

#include <gfc/detail/crowd_code.h>

#include "ir/builder.h"
#include "ir/optimise/crowd.h"
#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

/// In instructions. A larger tick is called.
constexpr std::size_t largest_tick_in_a_step = 1'000;

bool reads_ticks(const Module& flat, const Function& function, const Instruction& instruction) {
  bool is_read = false;
  for_each_operand(instruction,
                   [&](const Operand& each) { is_read |= is_field(flat, function, each, builtin::ticks); });
  return is_read && !counts_in(flat, function, instruction, builtin::ticks);
}

class IdlenessWriter {
 public:
  IdlenessWriter(const Module& flat, Function& tick) : flat_(flat), tick_(tick) {}

  void write() {
    const std::vector<bool> can_end_idle = find_blocks_that_can_end_idle();
    std::vector<bool> can_begin_idle(tick_.blocks.size());
    can_begin_idle[0] = true;
    for (BlockId id = 0; id < tick_.blocks.size(); ++id) {
      for (const BlockId next : tick_.blocks[id].back().successors)
        can_begin_idle[next] = can_begin_idle[next] || can_end_idle[id];
    }
    for (BlockId id = 0; id < tick_.blocks.size(); ++id) {
      Block block;
      if (can_end_idle[id]) {
        block = with_writes_compared(tick_.blocks[id]);
      } else {
        if (can_begin_idle[id]) block.push_back({Op::copy, is_idle_, {Operand::integer(0)}});
        std::ranges::move(tick_.blocks[id], std::back_inserter(block));
      }
      if (block.back().op == Op::return_) block.back().operands = {is_idle_};
      tick_.blocks[id] = std::move(block);
    }
    // Nothing jumps back to the first block, since that is where the work is set.
    tick_.blocks[0].insert(tick_.blocks[0].begin(), {Op::copy, is_idle_, {Operand::integer(1)}});
  }

 private:
  enum class Effect { none, unless_equal, certain };

  bool is_kept(const Operand& operand) const {
    return operand.is_local() && tick_.locals[operand.bits].storage != Local::Storage::stack;
  }

  Effect effect_of(const Instruction& each) const {
    if (is_terminator(each.op)) return reads_ticks(flat_, tick_, each) ? Effect::certain : Effect::none;
    if (counts_in(flat_, tick_, each, builtin::ticks) || counts_in(flat_, tick_, each, builtin::sleep))
      return Effect::none;
    if (each.op > Op::store || each.place.owner.type != Type::none || reads_ticks(flat_, tick_, each))
      return Effect::certain;
    if (each.op == Op::store) return is_kept(each.place.root) ? Effect::certain : Effect::none;
    if (!is_kept(each.result)) return Effect::none;
    // A wait that polls writes its resume word, its sleep and its mailbox again each time. Most other writes change
    // something, and are not worth comparing. A frame's bool may share its byte with a word, so that is left out too.
    const Local& target = tick_.locals[each.result.bits];
    const bool is_exact =
        flat_.types.is_word(target.type) || (target.type == Type::boolean && target.storage == Local::Storage::monster);
    const bool is_sleep = is_field(flat_, tick_, each.result, builtin::sleep);
    const bool is_constant = each.op == Op::copy && each.operands[0].is_constant();
    const bool may_be_the_same = is_sleep ? !is_constant || each.operands[0].bits == 0 : is_constant;
    const bool leaves_state =
        is_field(flat_, tick_, each.result, builtin::state) || is_field(flat_, tick_, each.result, builtin::status);
    return is_exact && may_be_the_same && !leaves_state ? Effect::unless_equal : Effect::certain;
  }

  /// A block that can end idle is on a path to a `return` that has no certain effect.
  std::vector<bool> find_blocks_that_can_end_idle() const {
    std::vector<bool> is_clean, can_end_idle(tick_.blocks.size());
    for (const Block& block : tick_.blocks)
      is_clean.push_back(
          std::ranges::none_of(block, [&](const auto& each) { return effect_of(each) == Effect::certain; }));
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (std::size_t id = tick_.blocks.size(); id-- > 0;) {
        const std::vector<BlockId>& successors = tick_.blocks[id].back().successors;
        const bool leads_on =
            successors.empty() || std::ranges::any_of(successors, [&](BlockId next) { return can_end_idle[next]; });
        if (!can_end_idle[id] && is_clean[id] && leads_on) can_end_idle[id] = has_grown = true;
      }
    }
    return can_end_idle;
  }

  Block with_writes_compared(const Block& original) {
    Block block;
    for (const Instruction& each : original) {
      if (effect_of(each) != Effect::unless_equal) {
        block.push_back(each);
        continue;
      }
      const Operand before = tick_.add_local({each.result.type}), is_same = tick_.add_local({Type::boolean});
      block.push_back(in_place_of(each, {Op::copy, before, {each.result}}));
      block.push_back(each);
      block.push_back(in_place_of(each, {Op::equal, is_same, {before, each.result}}));
      block.push_back(in_place_of(each, {Op::select, is_idle_, {is_same, is_idle_, Operand::integer(0)}}));
    }
    return block;
  }

  const Module& flat_;
  Function& tick_;
  Operand is_idle_ = tick_.add_local({Type::integer, "is_idle"});
};

}  // namespace

Function write_step(Module& optimised, const Monster& monster, std::optional<FunctionId> is_awake) {
  IdlenessWriter(optimised, optimised.functions[monster.tick]).write();
  if (is_awake) {
    const Function& prediction = optimised.functions[*is_awake];
    for_each_instruction(prediction, [&](const Instruction& each) {
      if (reads_ticks(optimised, prediction, each)) is_awake.reset();
    });
  }

  Builder out(optimised, monster.name + ".step", monster.span, Type::integer);
  out.at(monster.span);
  const auto get = [&](FieldId field) { return out.load({optimised.field(field)}); };
  const auto set = [&](FieldId field, Operand value) { out.store({optimised.field(field)}, value); };
  const auto with = [&](Op op, Operand a, std::int64_t b) { return out.compute(op, {a, Operand::integer(b)}); };
  const auto choose = [&](Operand condition, Operand a, Operand b) {
    return out.compute(Op::select, {condition, a, b});
  };
  const Operand zero = Operand::integer(0), longest = Operand::integer(runtime::sbl::longest_nap);

  const Operand stored_sleep = get(builtin::sleep), was_due = with(Op::less_or_equal, stored_sleep, 0);
  set(builtin::sleep, choose(was_due, zero, stored_sleep));
  const Operand was_idle = with(Op::not_equal, out.call(Op::call, monster.tick, {}, Type::integer), 0);
  const Operand polls = out.compute(Op::bit_and, {was_idle, was_due});
  const Operand will_doze =
      is_awake
          ? out.compute(Op::bit_or, {was_idle, with(Op::equal, out.call(Op::call, *is_awake, {}, Type::integer), 0)})
          : was_idle;
  const Operand sleep = get(builtin::sleep);
  const Operand slept = choose(will_doze, choose(out.compute(Op::less, {sleep, longest}), sleep, longest), zero);
  const Operand nap = choose(polls, longest, slept);
  set(builtin::sleep,
      choose(polls, Operand::integer(runtime::sbl::no_sleep_to_count), out.compute(Op::subtract, {sleep, slept})));
  const Operand counted = choose(with(Op::equal, get(builtin::status), SBL_RUNNING), nap, zero);
  set(builtin::ticks, out.compute(Op::add, {get(builtin::ticks), counted}));
  out.emit({Op::return_, {}, {nap}});

  Function step = out.finish();
  inline_calls(optimised, step, [&](FunctionId callee) {
    return callee == is_awake || size_of(optimised.functions[callee]) <= largest_tick_in_a_step;
  });
  improve(optimised, step);
  return step;
}

}  // namespace gfc::ir
