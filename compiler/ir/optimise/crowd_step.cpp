// A step finds its nap in one of two ways. If the monster has sleep to count off, it asks for a forecast. If it has
// none, the tick may have been *idle*: it polled, as a `wait for` does, but changed nothing, asked the host nothing and
// did not read `ticks`. Every later tick must then be idle too.

#include <gfc/detail/crowd_code.h>

#include "ir/builder.h"
#include "ir/optimise/crowd.h"
#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

/// In instructions. A larger tick is called.
constexpr std::size_t largest_tick_in_a_step = 1'000;

/// Has a tick give 1 if it was idle or the monster was not running, and else 0.
class IdlenessWriter {
 public:
  IdlenessWriter(const Module& flat, Function& tick) : flat_(flat), tick_(tick) {}

  /// Gives whether a monster that is running can be idle.
  bool write() {
    const std::vector<bool> may_be_idle = find_blocks_of_idle_ticks();
    std::vector<bool> ends_idleness(tick_.blocks.size());
    bool can_poll = false;
    for (BlockId id = 0; id < tick_.blocks.size(); ++id) {
      if (!may_be_idle[id]) continue;
      for (const BlockId next : tick_.blocks[id].back().successors) ends_idleness[next] = !may_be_idle[next];
      for (const Instruction& each : tick_.blocks[id]) can_poll |= counts_in(flat_, tick_, each, builtin::ticks);
    }
    for (BlockId id = 0; id < tick_.blocks.size(); ++id) {
      Block& block = tick_.blocks[id];
      if (may_be_idle[id]) block = with_writes_compared(block);
      if (id == 0 || ends_idleness[id])
        block.insert(block.begin(), {Op::copy, is_idle_, {Operand::integer(may_be_idle[id] ? 1 : 0)}});
      if (block.back().op == Op::return_) block.back().operands = {is_idle_};
    }
    return can_poll;
  }

 private:
  enum class Effect { none, unless_equal, certain };

  Effect effect_of(const Instruction& each) const {
    if (counts_in(flat_, tick_, each, builtin::ticks)) return Effect::none;
    bool reads_ticks = false;
    for_each_operand(each,
                     [&](const Operand& operand) { reads_ticks |= is_field(flat_, tick_, operand, builtin::ticks); });
    if (reads_ticks || counts_in(flat_, tick_, each, builtin::sleep)) return Effect::certain;
    if (!has_effect(tick_, each)) return Effect::none;
    const bool may_leave_no_sleep =
        is_pure(each.op) && is_field(flat_, tick_, each.result, builtin::sleep) &&
        (each.op != Op::copy || !each.operands[0].is_constant() || each.operands[0].bits == 0);
    return may_leave_no_sleep || may_rewrite_same_value(flat_, tick_, each) ? Effect::unless_equal : Effect::certain;
  }

  /// Those on a path from the start to a `return` that has no certain effect.
  std::vector<bool> find_blocks_of_idle_ticks() const {
    const auto is_clean = [&](BlockId id) {
      return std::ranges::none_of(tick_.blocks[id],
                                  [&](const auto& each) { return effect_of(each) == Effect::certain; });
    };
    std::vector<bool> leads_to_end(tick_.blocks.size()), is_reached(tick_.blocks.size());
    for (BlockId id = 0; id < tick_.blocks.size(); ++id)
      leads_to_end[id] = tick_.blocks[id].back().op == Op::return_ && is_clean(id);
    spread_backwards(tick_, leads_to_end, is_clean);
    for (std::vector<BlockId> open{0}; !open.empty();) {
      const BlockId id = open.back();
      open.pop_back();
      if (!leads_to_end[id] || is_reached[id]) continue;
      is_reached[id] = true;
      std::ranges::copy(tick_.blocks[id].back().successors, std::back_inserter(open));
    }
    return is_reached;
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

Function write_step(Module& optimised, const Monster& monster) {
  const FunctionId forecast = optimised.add_function(write_forecast(optimised, monster));
  const bool can_poll = IdlenessWriter(optimised, optimised.functions[monster.tick]).write();

  Builder out(optimised, monster.name + ".step", monster.span, Type::integer);
  out.at(monster.span);
  const auto get = [&](FieldId field) { return out.load({optimised.field(field)}); };
  const auto set = [&](FieldId field, Operand value) { out.store({optimised.field(field)}, value); };
  const auto with = [&](Op op, Operand a, std::int64_t b) { return out.compute(op, {a, Operand::integer(b)}); };
  const auto give = [&](Operand nap) { out.emit({Op::return_, {}, {nap}}); };
  const Operand zero = Operand::integer(0), longest = Operand::integer(runtime::sbl::longest_nap);

  if (can_poll) {
    const Operand stored = get(builtin::sleep);
    set(builtin::sleep, out.compute(Op::select, {with(Op::less, stored, 0), zero, stored}));
  }
  out.when(with(Op::not_equal, out.call(Op::call, monster.tick, {}, Type::integer), 0), [&] {
    if (can_poll) {
      out.when(with(Op::equal, get(builtin::status), SBL_RUNNING), [&] {
        set(builtin::sleep, Operand::integer(runtime::sbl::no_sleep_to_count));
        set(builtin::ticks, out.compute(Op::add, {get(builtin::ticks), longest}));
      });
    }
    give(longest);
  });
  // Without guards there is no branch to mispredict, and none is added.
  const bool has_branches = optimised.functions[forecast].blocks.size() > 1;
  if (has_branches) out.when(with(Op::equal, get(builtin::sleep), 0), [&] { give(zero); });
  const Operand nap = out.call(Op::call, forecast, {}, Type::integer);
  if (has_branches) out.when(with(Op::equal, nap, 0), [&] { give(zero); });
  set(builtin::sleep, out.compute(Op::subtract, {get(builtin::sleep), nap}));
  set(builtin::ticks, out.compute(Op::add, {get(builtin::ticks), nap}));
  give(nap);

  Function step = out.finish();
  inline_calls(optimised, step, [&](FunctionId callee) {
    return callee == forecast || size_of(optimised.functions[callee]) <= largest_tick_in_a_step;
  });
  improve(optimised, step);
  return step;
}

}  // namespace gfc::ir
