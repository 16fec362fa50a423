#include "ir/lower/coroutines.h"

#include <algorithm>
#include <utility>

#include "ir/lower/lifetimes.h"
#include "ir/lower/outcome.h"

namespace gfc::ir {
namespace {

/// As an unsigned number, a finished branch's timer is later than any other.
constexpr std::int32_t timer_finished = -1;

class CoroutineWriter final : FlatWriter {
 public:
  CoroutineWriter(const FlatPlan& plan, FunctionId id, ResumePoints& resume_points)
      : FlatWriter(plan, id, plan.source.functions[id].name), resume_points_(resume_points) {}

  Function run() {
    declare_locals();
    const auto end = static_cast<BlockId>(function_.blocks.size());
    while (labels_.size() < end) labels_.push_back(out_.label());
    if (!frame_.waits()) {
      write_blocks(0, end);
      return out_.finish();
    }
    Strand main{{Frame::resume_offset, 0, end}, frame_word(Frame::resume_offset, "resume")};
    write_strand(main, function_.span);
    define_walkers(plan_, id_, plan_.walkers.of(id_), {main.walked});
    Function function = out_.finish();
    function.resume_map = {Frame::resume_offset, std::move(main.waits)};
    return function;
  }

 private:
  using Storage = Local::Storage;

  /// The function's main line of control, or one branch of a race or a together.
  struct Strand {
    WalkedStrand walked;
    Operand resume;
    /// Only for a branch: the ticks until its next step, where to go when it waits, and where when it ends.
    Operand timer;
    Label next{};
    Label after_end{};
    std::vector<std::pair<Operand, Label>> resume_points;
    std::vector<ResumeMap::Point> waits;
  };

  void declare_locals() {
    declare_work();
    if (function_.result != Type::none) result_ = out_.parameter({function_.result, "result", Storage::reference});
    locals_.resize(function_.locals.size());
    for (LocalId id = 0; id < function_.parameter_count && !frame_.waits(); ++id) {
      Local local = function_.locals[id];
      // Nothing can change an argument during a call that does not wait, so an aggregate needs no copy.
      if (source_.types.is_aggregate(local.type)) local.storage = Storage::reference;
      locals_[id] = out_.parameter(local);
    }
    for (LocalId id = 0; id < locals_.size(); ++id) local_for(id);
  }

  /// The switch on the resume word comes last, when all its targets are known. It lies at the heading of the function
  /// or the fork, so that a native debugger does not take it for the strand's first statement.
  void write_strand(Strand& strand, Span heading) {
    const BlockId first = strand.walked.first;
    Strand* const outer = std::exchange(strand_, &strand);
    const Label dispatch = out_.label();
    out_.jump(dispatch);
    out_.will_reach(labels_[first]);
    write_blocks(first, strand.walked.end);
    out_.begin(dispatch);
    out_.at(heading);
    const Operand point = out_.load({strand.resume});
    if (!strand.walked.stops.empty()) out_.emit({Op::zero, strand.resume});
    out_.switch_on(point, strand.resume_points, labels_[first]);
    strand_ = outer;
  }

  void write(const Instruction& instruction, const Instruction& original) override {
    if (is_polled(source_, instruction)) return write_polling(instruction, original);
    if (instruction.op == Op::call && plan_.layout.frames[instruction.target].waits())
      return write_waiting_call(instruction, original);
    switch (instruction.op) {
      case Op::wait: return write_wait(instruction.operands.front(), original);
      case Op::race:
      case Op::together: return write_fork(original);
      case Op::join:
        out_.store({strand_->timer}, Operand::integer(timer_finished));
        return out_.jump(strand_->after_end);
      case Op::return_:
        if (function_.result != Type::none) copy({result_}, instruction.operands.front());
        return leave(outcome::finished);
      default: return FlatWriter::write(instruction, original);
    }
  }

  /// Gives the number by which the current strand goes on at `resume_at`.
  Operand add_resume_point(const Instruction& original, Label resume_at, ResumeMap::Point wait = {}) {
    const Operand point = Operand::integer(std::ssize(strand_->resume_points) + 1);
    strand_->resume_points.emplace_back(point, resume_at);
    wait.instruction = at_;
    strand_->waits.push_back(std::move(wait));
    resume_points_.insert(&original);
    checked_indices_.clear();
    out_.will_reach(resume_at);
    return point;
  }

  /// Ends this step of the current strand. It goes on at `resume_at`, `ticks` later.
  void suspend(const Instruction& original, Operand ticks, Label resume_at, WalkerStop stop = {},
               ResumeMap::Point wait = {}) {
    if (!out_.is_reachable()) return;
    stop.point = add_resume_point(original, resume_at, std::move(wait));
    stop.span = original.span;
    stop.instruction = at_;
    stop.pending = pending_;
    if (std::ranges::any_of(all_hooks, [&](Hook hook) { return stop.needs(hook); }))
      strand_->walked.stops.push_back(stop);
    out_.store({strand_->resume}, stop.point);
    if (!strand_->timer.is_local()) return out_.emit({Op::return_, {}, {ticks}});
    out_.store({strand_->timer}, ticks);
    out_.jump(strand_->next);
  }

  void write_wait(Operand ticks, const Instruction& original) {
    const Label after = out_.label();
    // One that takes no time has a number too, so that tuning it renumbers no other. A save may be waiting there.
    if (ticks.is_constant() && ticks.as_integer() <= 0) {
      const Operand point = add_resume_point(original, after);
      if (pending_) strand_->walked.stops.push_back({.point = point, .span = original.span, .pending = pending_});
    }
    out_.jump_if(out_.compute(Op::less_or_equal, {ticks, Operand::integer(0)}), after);
    suspend(original, ticks, after);
    out_.begin(after);
  }

  void write_waiting_call(const Instruction& call, const Instruction& original) {
    const Frame& callee = plan_.layout.frames[call.target];
    const std::uint32_t offset = frame_.calls.at(&original);
    const Operand outcome = out_.local({Type::integer});
    Instruction step{
        .op = Op::call, .result = outcome, .operands = {work_}, .target = call.target, .frame_offset = offset};
    if (call.result.is_local()) step.operands.push_back(call.result);
    out_.store({frame_word(offset + Frame::resume_offset, "callee")}, Operand::integer(0));
    for (LocalId i = 0; i < call.operands.size(); ++i)
      copy({out_.local({call.operands[i].type, "argument", Storage::frame, offset + callee.locals.at(i)})},
           call.operands[i]);

    const Label poll = out_.label(), after = out_.label();
    out_.begin(poll);
    probes_.write_call(at_);
    out_.emit(std::move(step));
    out_.jump_if(out_.compute(Op::equal, {outcome, Operand::integer(outcome::finished)}), after);
    out_.when(out_.compute(Op::less, {Operand::integer(0), outcome}), [&] {
      suspend(original, outcome, poll, {.inner = plan_.walkers.of(call.target), .offset = offset},
              {call.target, offset});
    });
    leave(outcome);
    out_.begin(after);
    settle_result(call.result);
  }

  /// A flat call of an extern action is one poll: it takes the sbl_call first, and gives an sbl_status.
  void write_polling(Instruction call, const Instruction& original) {
    const Extern& callee = source_.externs[call.target];
    const std::uint32_t offset = frame_.calls.at(&original);
    const Operand record = call_record(out_, offset);
    const Operand elapsed = frame_word(offset + offsetof(sbl_call, elapsed), "elapsed");
    const Operand result = std::exchange(call.result, out_.local({Type::integer}));
    const Operand status = call.result;
    const Operand value =
        callee.gives_value ? out_.local({flat_.types.array_of(callee.result, 1), "value"}) : Operand();
    call.operands.insert(call.operands.begin(), record);
    out_.emit({Op::zero, record});
    const Label poll = out_.label();
    out_.begin(poll);
    probes_.write_host_call(at_);
    if (callee.gives_value) out_.emit({Op::zero, call.operands.emplace_back(value)});
    emit(std::move(call));
    const auto is = [&](sbl_status answer) { return out_.compute(Op::equal, {status, Operand::integer(answer)}); };
    pay_host(original.span, [&] {
      // The strand is not waiting yet, so no walker would find this call.
      if (const std::optional<ExternId> cancel = callee.hooks[Hook::cancel])
        out_.when(is(SBL_RUNNING), [&] { out_.call(Op::call_extern, *cancel, {record}, Type::none); });
    });
    out_.when(is(SBL_RUNNING), [&] {
      out_.emit({Op::add, elapsed, {elapsed, Operand::integer(1)}});
      suspend(original, Operand::integer(1), poll, {.hooks = callee.hooks, .offset = offset});
    });
    if (!callee.gives_value) return out_.emit({Op::equal, result, {status, Operand::integer(SBL_DONE)}});
    out_.when(is(SBL_FAILED), [&] { out_.emit({Op::zero, value}); });
    const Operand answer = out_.element(value, 0);
    check_range({answer}, original.span);
    copy({result}, answer);
  }

  void write_fork(const Instruction& fork) {
    const Label after = labels_[fork.successors.back()];
    const Walkers walkers = plan_.walkers.reserve(id_, fork.successors.front(), fork.successors.back(), flat_);
    const std::optional<Walker> canceller = walkers[Hook::cancel];
    if (!canceller && !pending_)
      return define_walkers(plan_, id_, walkers, write_branches(fork, after, walkers, unwinding_));

    const Label ended = out_.label();
    const Unwinding own{out_.label(), out_.local({Type::integer, "unwinding"})};
    const std::optional<Unwinding> outer = std::exchange(unwinding_, own);
    define_walkers(plan_, id_, walkers, write_branches(fork, ended, walkers, outer));
    const auto drop_branches = [&] {
      if (!canceller || !out_.is_reachable()) return;
      call_walker(out_, *canceller, 0, work_);
      if (!canceller->runs_defers) return;
      const Label goes_on = out_.label();
      out_.jump_if(has_status(SBL_RUNNING), goes_on);
      leave(outcome::halted);
      out_.begin(goes_on);
    };
    out_.begin(own.label);
    drop_branches();
    leave(own.outcome);
    out_.begin(ended);
    drop_branches();
    out_.jump(after);
  }

  /// Steps each branch that is due, and then sleeps until the next one is.
  std::vector<WalkedStrand> write_branches(const Instruction& fork, Label after, const Walkers& walkers,
                                           std::optional<Unwinding> outer) {
    std::vector<Strand> branches;
    for (std::size_t i = 0; i + 1 < fork.successors.size(); ++i) {
      const std::uint32_t offset = frame_.branches.at(fork.successors[i]), resume = offset + Frame::resume_offset;
      const Label next = out_.label();
      branches.push_back({{resume, fork.successors[i], fork.successors[i + 1]},
                          frame_word(resume, "resume"),
                          frame_word(offset + Frame::timer_offset, "timer"),
                          next,
                          fork.op == Op::race ? after : next});
      out_.emit({Op::zero, branches.back().resume});
      out_.emit({Op::zero, branches.back().timer});
    }
    const Label step = out_.label();
    std::vector<WalkedStrand> walked;
    ResumeMap::Point wait;
    out_.begin(step);
    for (Strand& branch : branches) {
      out_.jump_if(out_.compute(Op::not_equal, {branch.timer, Operand::integer(0)}), branch.next);
      write_strand(branch, fork.span);
      out_.begin(branch.next);
      wait.branches.push_back({branch.walked.resume_offset, std::move(branch.waits)});
      walked.push_back(std::move(branch.walked));
    }
    unwinding_ = outer;
    const Operand never = Operand::integer(timer_finished);
    Operand soonest = never;
    for (const Strand& branch : branches) {
      soonest =
          out_.compute(Op::select, {out_.compute(Op::less_unsigned, {branch.timer, soonest}), branch.timer, soonest});
    }
    out_.jump_if(out_.compute(Op::equal, {soonest, never}), after);
    for (const Strand& branch : branches) {
      const Operand is_finished = out_.compute(Op::equal, {branch.timer, never});
      out_.emit({Op::select, branch.timer, {is_finished, never, out_.compute(Op::subtract, {branch.timer, soonest})}});
    }
    suspend(fork, soonest, step, {.inner = walkers}, std::move(wait));
    return walked;
  }

  ResumePoints& resume_points_;
  Operand result_;
  Strand* strand_ = nullptr;
};

}  // namespace

Function write_flat_function(const FlatPlan& plan, FunctionId id, ResumePoints& resume_points) {
  return CoroutineWriter(plan, id, resume_points).run();
}

}  // namespace gfc::ir
