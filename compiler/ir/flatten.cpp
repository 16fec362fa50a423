#include "ir/flatten.h"

#include <algorithm>
#include <utility>

#include "ir/builder.h"
#include "ir/layout.h"
#include "ir/lifetimes.h"
#include "ir/outcome.h"
#include "ir/scheduler.h"

namespace gfc::ir {
namespace {

using Label = Builder::Label;
using Storage = Local::Storage;

constexpr std::uint32_t elements_per_turn = 16;
/// As an unsigned number, a finished branch's timer is later than any other.
constexpr std::int32_t timer_finished = -1;

class Flattener {
 public:
  Flattener(const Module& source, const Layout& layout, FunctionId id, Module& flat)
      : source_(source),
        layout_(layout),
        function_(source.functions[id]),
        frame_(layout.frames[id]),
        flat_(flat),
        out_(flat, function_.name, function_.span, Type::integer) {}

  Function run() {
    declare_locals();
    for (std::size_t i = 0; i < function_.blocks.size(); ++i) labels_.push_back(out_.label());
    if (frame_.waits()) {
      Strand main{frame_word(Frame::resume_offset, "resume")};
      write_strand(main, 0, static_cast<BlockId>(labels_.size()));
    } else {
      write_blocks(0, static_cast<BlockId>(labels_.size()));
    }
    return out_.finish();
  }

 private:
  /// The function's main line of control, or one branch of a race or a together.
  struct Strand {
    Operand resume;
    /// Only for a branch: the ticks until its next step, where to go when it waits, and where when it ends.
    Operand timer;
    Label next{};
    Label after_end{};
    std::vector<std::pair<Operand, Label>> resume_points;
  };

  void declare_locals() {
    work_ = out_.parameter({Type::integer, "work", Storage::reference});
    if (function_.result != Type::none) result_ = out_.parameter({function_.result, "result", Storage::reference});
    for (LocalId id = 0; id < function_.locals.size(); ++id) {
      Local local = function_.locals[id];
      if (const auto slot = frame_.locals.find(id); slot != frame_.locals.end()) {
        locals_.push_back(out_.local({local.type, local.name, Storage::frame, slot->second}));
      } else if (id < function_.parameter_count) {
        // Nothing can change an argument during a call that does not wait, so an aggregate needs no copy.
        if (source_.types.is_aggregate(local.type)) local.storage = Storage::reference;
        locals_.push_back(out_.parameter(local));
      } else {
        locals_.push_back(out_.local(local));
      }
    }
  }

  Operand frame_word(std::uint32_t offset, const char* name) {
    return out_.local({Type::integer, name, Storage::frame, offset});
  }

  Instruction renamed(Instruction instruction) const {
    for_each_operand(instruction, [this](Operand& operand) {
      if (operand.is_local()) operand = locals_[operand.bits];
    });
    return instruction;
  }

  /// The switch on the resume word comes last, when all its targets are known.
  void write_strand(Strand& strand, BlockId first, BlockId end) {
    Strand* const outer = std::exchange(strand_, &strand);
    const Label dispatch = out_.label();
    out_.jump(dispatch);
    out_.will_reach(labels_[first]);
    write_blocks(first, end);
    out_.begin(dispatch);
    out_.switch_on(strand.resume, strand.resume_points, labels_[first]);
    strand_ = outer;
  }

  void write_blocks(BlockId first, BlockId end) {
    for (BlockId id = first; id < end;) {
      out_.begin(labels_[id]);
      const Block& block = function_.blocks[id];
      for (const Instruction& instruction : block) {
        out_.at(instruction.span);
        if (out_.is_reachable()) write(instruction);
      }
      id = is_fork(block.back().op) ? block.back().successors.back() : id + 1;
    }
  }

  void write(const Instruction& original) {
    const Instruction instruction = renamed(original);
    const Operand first = instruction.operands.empty() ? Operand() : instruction.operands.front();
    switch (instruction.op) {
      case Op::call: return write_call(instruction, original);
      case Op::call_extern:
        return is_polled(source_, instruction) ? write_polling(instruction, original) : write_plain(instruction);
      case Op::check: return trap_unless(first, static_cast<TrapReason>(instruction.target), instruction.span);
      case Op::spend: return spend(1, instruction.span);
      case Op::wait: return write_wait(first);
      case Op::race:
      case Op::together: return write_fork(instruction);
      case Op::join:
        out_.store({strand_->timer}, Operand::integer(timer_finished));
        return out_.jump(strand_->after_end);
      case Op::return_:
        if (function_.result != Type::none) copy({result_}, first, instruction.span);
        return leave(outcome::finished);
      case Op::goto_: return leave(outcome::go_to(instruction.target));
      case Op::interrupt: return leave(outcome::interrupt(instruction.target));
      case Op::stop: return halt(SBL_STOPPED);
      case Op::store: return copy(instruction.place, first, instruction.span);
      default: return write_plain(instruction);
    }
  }

  void write_plain(Instruction instruction) {
    std::vector<Label> successors;
    for (const BlockId block : std::exchange(instruction.successors, {})) successors.push_back(labels_[block]);
    if (!successors.empty()) return out_.terminate(std::move(instruction), successors);
    charge_for_copy(instruction.result.type, instruction.span);
    out_.emit(instruction);
    if (source_.needs_range_check(instruction)) check_range(instruction.result, instruction.span);
  }

  void leave(Operand outcome) { out_.emit({Op::return_, {}, {outcome}}); }
  void leave(std::int32_t outcome) { leave(Operand::integer(outcome)); }

  void halt(sbl_status status) {
    out_.store({flat_.field(builtin::status)}, Operand::integer(status));
    leave(outcome::halted);
  }

  void trap_unless(Operand condition, TrapReason reason, Span span) {
    const Label fine = out_.label();
    out_.jump_if(condition, fine);
    out_.store({flat_.field(builtin::trap)}, Operand::integer(std::ssize(flat_.traps)));
    flat_.traps.push_back({reason, span});
    halt(SBL_TRAPPED);
    out_.begin(fine);
  }

  void spend(std::uint32_t turns, Span span) {
    out_.emit({Op::subtract, work_, {work_, Operand::integer(turns)}});
    trap_unless(out_.compute(Op::less_or_equal, {Operand::integer(0), work_}), TrapReason::runaway, span);
  }

  void charge_for_copy(Type type, Span span) {
    std::uint32_t elements = 1;
    for (; source_.types.is_array(type); type = source_.types[type].element) elements *= source_.types[type].length;
    if (elements >= elements_per_turn) spend(elements / elements_per_turn, span);
  }

  void copy(Place place, Operand value, Span span) {
    charge_for_copy(value.type, span);
    out_.store(std::move(place), value);
  }

  void check_range(Operand value, Span span) {
    const auto count = static_cast<std::uint32_t>(source_.types[value.type].names.size());
    trap_unless(out_.compute(Op::less_unsigned, {value, Operand::constant(value.type, count)}),
                TrapReason::bad_value_from_host, span);
  }

  /// Ends this step of the current strand. It goes on at `resume_at`, `ticks` later.
  void suspend(Operand ticks, Label resume_at) {
    if (!out_.is_reachable()) return;
    const Operand point = Operand::integer(std::ssize(strand_->resume_points) + 1);
    strand_->resume_points.emplace_back(point, resume_at);
    out_.will_reach(resume_at);
    out_.store({strand_->resume}, point);
    if (!strand_->timer.is_local()) return leave(ticks);
    out_.store({strand_->timer}, ticks);
    out_.jump(strand_->next);
  }

  void write_wait(Operand ticks) {
    const Label after = out_.label();
    out_.jump_if(out_.compute(Op::less_or_equal, {ticks, Operand::integer(0)}), after);
    suspend(ticks, after);
    out_.begin(after);
  }

  void write_call(const Instruction& call, const Instruction& original) {
    const Frame& callee = layout_.frames[call.target];
    const Operand outcome = out_.local({Type::integer});
    Instruction step{Op::call, outcome, {work_}, call.target};
    if (call.result.is_local()) step.operands.push_back(call.result);
    if (callee.waits()) {
      step.frame_offset = frame_.calls.at(&original);
      out_.store({frame_word(step.frame_offset + Frame::resume_offset, "callee")}, Operand::integer(0));
      for (LocalId i = 0; i < call.operands.size(); ++i) {
        const Operand slot =
            out_.local({call.operands[i].type, "argument", Storage::frame, step.frame_offset + callee.locals.at(i)});
        copy({slot}, call.operands[i], call.span);
      }
    } else {
      step.operands.insert(step.operands.end(), call.operands.begin(), call.operands.end());
    }
    const Label poll = out_.label(), after = out_.label();
    out_.begin(poll);
    out_.emit(std::move(step));
    out_.jump_if(out_.compute(Op::equal, {outcome, Operand::integer(outcome::finished)}), after);
    if (callee.waits()) {
      out_.when(out_.compute(Op::less, {Operand::integer(0), outcome}), [&] { suspend(outcome, poll); });
    }
    leave(outcome);
    out_.begin(after);
  }

  /// A flat call of an extern action is one poll: it takes the sbl_call first, and gives an sbl_status.
  void write_polling(Instruction call, const Instruction& original) {
    const std::uint32_t offset = frame_.calls.at(&original);
    const Operand record = out_.local({flat_.types.array_of(Type::integer, 2), "call", Storage::frame, offset});
    const Operand elapsed = frame_word(offset + offsetof(sbl_call, elapsed), "elapsed");
    const Operand succeeded = std::exchange(call.result, out_.local({Type::integer}));
    const Operand status = call.result;
    call.operands.insert(call.operands.begin(), record);
    out_.emit({Op::zero, record});
    const Label poll = out_.label();
    out_.begin(poll);
    out_.emit(std::move(call));
    out_.when(out_.compute(Op::equal, {status, Operand::integer(SBL_RUNNING)}), [&] {
      out_.emit({Op::add, elapsed, {elapsed, Operand::integer(1)}});
      suspend(Operand::integer(1), poll);
    });
    out_.emit({Op::equal, succeeded, {status, Operand::integer(SBL_DONE)}});
  }

  /// Steps each branch that is due, and then sleeps until the next one is.
  void write_fork(const Instruction& fork) {
    const Label after = labels_[fork.successors.back()];
    std::vector<Strand> branches;
    for (std::size_t i = 0; i + 1 < fork.successors.size(); ++i) {
      const std::uint32_t offset = frame_.branches.at(fork.successors[i]);
      const Label next = out_.label();
      branches.push_back({frame_word(offset + Frame::resume_offset, "resume"),
                          frame_word(offset + Frame::timer_offset, "timer"), next, fork.op == Op::race ? after : next});
      out_.emit({Op::zero, branches.back().resume});
      out_.emit({Op::zero, branches.back().timer});
    }
    const Label step = out_.label();
    out_.begin(step);
    for (std::size_t i = 0; i < branches.size(); ++i) {
      out_.jump_if(out_.compute(Op::not_equal, {branches[i].timer, Operand::integer(0)}), branches[i].next);
      write_strand(branches[i], fork.successors[i], fork.successors[i + 1]);
      out_.begin(branches[i].next);
    }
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
    suspend(soonest, step);
  }

  const Module& source_;
  const Layout& layout_;
  const Function& function_;
  const Frame& frame_;
  Module& flat_;
  Builder out_;
  Operand work_;
  Operand result_;
  std::vector<Operand> locals_;
  std::vector<Label> labels_;
  Strand* strand_ = nullptr;
};

}  // namespace

Module flatten(const Module& module) {
  const Layout layout(module, CallGraph(module));
  Module flat = module;
  flat.is_flat = true;
  for (FieldId id = 0; id < flat.fields.size(); ++id)
    flat.fields[id].offset = static_cast<std::uint32_t>(layout.fields[id]);
  for (FunctionId id = 0; id < module.functions.size(); ++id)
    flat.functions[id] = Flattener(module, layout, id, flat).run();
  for (std::size_t i = 0; i < flat.monsters.size(); ++i) add_scheduler(module, layout, i, flat);
  return flat;
}

}  // namespace gfc::ir
