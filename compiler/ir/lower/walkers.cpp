#include "ir/lower/walkers.h"

#include "ir/lower/flat_writer.h"
#include "ir/lower/outcome.h"
#include "support/format.h"

namespace gfc::ir {
namespace {

class WalkerWriter final : FlatWriter {
 public:
  WalkerWriter(const FlatPlan& plan, FunctionId id, Hook hook, Walker walker)
      : FlatWriter(plan, id, formatted("{}.{}", plan.source.functions[id].name, name_of(hook))),
        hook_(hook),
        runs_defers_(walker.runs_defers) {}

  /// Hooks are called in written order, but the `defer` that was written last runs first.
  Function write_all(std::vector<WalkedStrand> strands) {
    if (runs_defers_) {
      declare_work();
      std::ranges::reverse(strands);
    }
    for (const WalkedStrand& strand : strands) walk(strand);
    out_.emit({Op::return_, {}, {Operand::integer(outcome::finished)}});
    return out_.finish();
  }

 private:
  void walk(const WalkedStrand& strand) {
    std::vector<const WalkerStop*> stops;
    std::vector<std::pair<Operand, Label>> cases;
    for (const WalkerStop& stop : strand.stops) {
      if (stop.needs(hook_)) cases.emplace_back(stops.emplace_back(&stop)->point, out_.label());
    }
    if (cases.empty()) return;
    const Operand resume = frame_word(strand.resume_offset, "resume");
    const Label after = out_.label();
    if (runs_defers_) unwinding_ = Unwinding{after, out_.local({Type::integer, "unwinding"})};
    out_.switch_on(resume, cases, after);
    for (std::size_t i = 0; i < stops.size(); ++i) {
      const WalkerStop& stop = *stops[i];
      out_.begin(cases[i].second);
      out_.at(stop.span);
      if (hook_ == Hook::cancel) out_.emit({Op::zero, resume});
      if (const std::optional<Walker> inner = stop.inner[hook_]) {
        probes_.write_call(stop.instruction);
        call_walker(out_, *inner, stop.offset, work_);
      }
      if (stop.hooks[hook_])
        out_.call(Op::call_extern, *stop.hooks[hook_], {call_record(out_, stop.offset)}, Type::none);
      pending_ = stop.pending;
      runs_defers_&& pending_ ? leave(outcome::finished) : out_.jump(after);
    }
    if (runs_defers_) write_deferred_blocks(strand.first, strand.end);
    out_.begin(after);
  }

  Hook hook_;
  bool runs_defers_;
};

}  // namespace

WalkerPlan::WalkerPlan(const Module& source, const CallGraph& graph, const std::vector<Frame>& frames, Module& flat)
    : walkers_(source.functions.size()), needs_before_(source.functions.size()) {
  for (const FunctionId id : graph.callees_first) {
    if (!frames[id].waits()) continue;
    std::vector<Needs>& totals = needs_before_[id];
    totals.emplace_back();
    for (const Block& block : source.functions[id].blocks) {
      Needs needs = totals.back();
      for (const Instruction& instruction : block) count(source, instruction, needs);
      totals.push_back(needs);
    }
    walkers_[id] = reserve(id, 0, static_cast<BlockId>(totals.size() - 1), flat);
  }
}

void WalkerPlan::count(const Module& source, const Instruction& instruction, Needs& needs) const {
  for (const Hook hook : all_hooks) {
    const std::optional<Walker> inner = instruction.op == Op::call ? walkers_[instruction.target][hook] : std::nullopt;
    if (inner || (instruction.op == Op::call_extern && source.externs[instruction.target].hooks[hook]))
      ++needs.hooks[hook];
    if (inner && inner->runs_defers) ++needs.defers;
  }
  if (instruction.op != Op::defer) return;
  ++needs.hooks[Hook::cancel];
  ++needs.defers;
}

Walkers WalkerPlan::reserve(FunctionId function, BlockId first, BlockId end, Module& flat) const {
  const Needs &before = needs_before_[function][first], &after = needs_before_[function][end];
  Walkers walkers{};
  for (const Hook hook : all_hooks) {
    if (before.hooks[hook] != after.hooks[hook])
      walkers[hook] = Walker{flat.add_function({}), hook == Hook::cancel && before.defers != after.defers};
  }
  return walkers;
}

void define_walkers(const FlatPlan& plan, FunctionId id, const Walkers& walkers,
                    const std::vector<WalkedStrand>& strands) {
  for (const Hook hook : all_hooks) {
    if (const std::optional<Walker> walker = walkers[hook])
      plan.flat.functions[walker->function] = WalkerWriter(plan, id, hook, *walker).write_all(strands);
  }
}

void call_walker(Builder& out, Walker walker, std::uint32_t frame_offset, Operand work, Operand state) {
  Instruction call{.op = Op::call, .result = out.local({Type::integer}), .target = walker.function};
  if (walker.runs_defers) call.operands.push_back(work);
  if (state.type != Type::none) call.operands.push_back(state);
  call.frame_offset = frame_offset;
  out.emit(std::move(call));
}

Operand call_record(Builder& out, std::uint32_t offset) {
  return out.local({out.module().types.call_record(), "call", Local::Storage::frame, offset});
}

}  // namespace gfc::ir
