// The forecast is a dry run of the next tick, which stops at its first effect. If that is to count off sleep, the ticks
// after it go the same way, since nothing that they read has changed. The exception is `ticks`. Where that is compared
// with something, as in `when tick >= deadline`, the forecast reaches only as far as the answer is sure to stay.

#include <set>

#include <gfc/detail/crowd_code.h>

#include "ir/optimise/crowd.h"
#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

class ForecastWriter {
 public:
  ForecastWriter(const Module& flat, const Monster& monster)
      : flat_(flat),
        tick_(flat.functions[monster.tick]),
        live_(live_on_entry(flat, tick_)),
        forecast_{monster.name + ".forecast", tick_.span, Type::integer, 0, tick_.locals} {}

  Function write() {
    std::vector<bool> leads_to_dozing;
    for (const Block& block : tick_.blocks) {
      const Instruction& last = forecast_.blocks.emplace_back(dry_run_of(block)).back();
      leads_to_dozing.push_back(last.op == Op::return_ && last.operands[0] == reach_);
    }
    spread_backwards(forecast_, leads_to_dozing, [](BlockId /*any*/) { return true; });
    for (BlockId id = 0; id < forecast_.blocks.size(); ++id) {
      if (!leads_to_dozing[id]) forecast_.blocks[id] = giving_up();
    }
    Block& entry = forecast_.blocks.front();
    entry.insert(entry.begin(), {Op::copy, reach_, {Operand::integer(runtime::sbl::longest_nap)}});
    improve(flat_, forecast_);
    return std::move(forecast_);
  }

 private:
  static Block giving_up() { return {{Op::return_, {}, {Operand::integer(0)}}}; }

  /// Whether it grows by one with each tick.
  bool moves(const Operand& operand) const {
    return is_field(flat_, tick_, operand, builtin::ticks) || (operand.is_local() && moving_.contains(operand.bits));
  }

  Operand compute(Block& block, Op op, std::vector<Operand> operands) {
    const Operand result = forecast_.add_local({result_type(op, operands)});
    block.push_back({op, result, std::move(operands)});
    return result;
  }

  void reach_at_most(Block& block, Operand ticks) {
    const Operand is_nearer = compute(block, Op::less_unsigned, {ticks, reach_});
    block.push_back({Op::select, reach_, {is_nearer, ticks, reach_}});
  }

  /// Notes whether the result moves, or else limits the reach so that it cannot. False if neither can be done.
  bool follow_time(const Instruction& each, Block& block) {
    std::size_t moving_inputs = 0;
    for_each_operand(
        each, [&](const Operand& operand) { moving_inputs += &operand != &each.result && moves(operand) ? 1 : 0; });
    if (moving_inputs > 1) return false;
    if (moving_inputs == 1 &&
        (each.op == Op::copy || each.op == Op::add || (each.op == Op::subtract && moves(each.operands[0])))) {
      moving_.insert(each.result.bits);
      return true;
    }
    if (moving_inputs == 1) {
      if (!is_comparison(each.op) || each.op == Op::less_unsigned || each.operands[0].type != Type::integer)
        return false;
      const std::size_t which = moves(each.operands[0]) ? 0 : 1;
      // It can change as the two meet, and as the one that moves wraps round.
      for (const Operand mark : {each.operands[1 - which], Operand::integer(INT32_MAX)})
        reach_at_most(block, compute(block, Op::subtract, {mark, each.operands[which]}));
    }
    if (each.result.is_local()) moving_.erase(each.result.bits);
    return true;
  }

  Block dry_run_of(const Block& original) {
    moving_.clear();
    Block block;
    for (Instruction each : original) {
      if (counts_in(flat_, tick_, each, builtin::sleep)) {
        reach_at_most(block, each.result);
        block.push_back({Op::return_, {}, {reach_}});
        return block;
      }
      if (may_rewrite_same_value(flat_, tick_, each)) {
        const Operand is_same = compute(block, Op::equal, {each.result, each.operands[0]});
        block.push_back({Op::select, reach_, {is_same, reach_, Operand::integer(0)}});
        continue;
      }
      if (each.op == Op::return_ || has_effect(tick_, each) || !follow_time(each, block)) return giving_up();
      for (Operand& operand : each.operands) {
        if (is_field(flat_, tick_, operand, builtin::status)) operand = Operand::integer(SBL_RUNNING);
      }
      // It makes no difference to take it that there is sleep, since the reach is no further than that.
      if (each.op == Op::equal && is_field(flat_, tick_, each.operands[0], builtin::sleep) &&
          each.operands[1] == Operand::integer(0))
        each = {Op::copy, each.result, {Operand::boolean(false)}};
      block.push_back(std::move(each));
    }
    for (const BlockId next : original.back().successors) {
      if (std::ranges::any_of(live_[next], [&](LocalId id) { return moving_.contains(id); })) return giving_up();
    }
    return block;
  }

  const Module& flat_;
  const Function& tick_;
  std::vector<std::vector<LocalId>> live_;
  Function forecast_;
  /// How many ticks the forecast holds for.
  Operand reach_ = forecast_.add_local({Type::integer, "reach"});
  /// In the block in hand.
  std::set<LocalId> moving_;
};

}  // namespace

Function write_forecast(const Module& optimised, const Monster& monster) {
  return ForecastWriter(optimised, monster).write();
}

}  // namespace gfc::ir
