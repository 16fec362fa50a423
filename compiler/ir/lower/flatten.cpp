#include "ir/lower/flatten.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "ir/builder.h"
#include "ir/lower/branch_weights.h"
#include "ir/lower/cancellation.h"
#include "ir/lower/lifetimes.h"
#include "ir/lower/outcome.h"
#include "ir/lower/passes.h"
#include "ir/lower/work_charges.h"
#include "ir/schema/schema.h"
#include "ir/verify.h"

namespace gfc::ir {
namespace {

using Label = Builder::Label;
using Storage = Local::Storage;

/// In one tick, or one run of a handler.
constexpr std::int32_t most_sends = 256;
/// The host's charge must leave this many steps. Knowing that they are left lets the optimiser remove the counting from
/// any code after the call that has no loop.
constexpr std::int32_t steps_kept_from_host = 10'000;
/// As an unsigned number, a finished branch's timer is later than any other.
constexpr std::int32_t timer_finished = -1;

class Flattener {
 public:
  Flattener(const Module& source, const Layout& layout, const Cancellers& cancellers, const WorkCharges& charges,
            FunctionId id, Module& flat)
      : source_(source),
        layout_(layout),
        cancellers_(cancellers),
        canceller_(cancellers[id]),
        charges_(charges),
        function_(source.functions[id]),
        frame_(layout.frames[id]),
        flat_(flat),
        out_(flat, function_.name, function_.span, Type::integer) {}

  /// The instructions that it can be resumed at, once it has run.
  ResumePoints resume_points;

  Function run() {
    declare_locals();
    for (const Block& block : function_.blocks) {
      labels_.push_back(out_.label());
      const auto is_cancellable = [&](const Instruction& each) { return can_be_cancelled(source_, cancellers_, each); };
      cancellables_before_.push_back(cancellables_before_.back() + std::ranges::count_if(block, is_cancellable));
    }
    if (!frame_.waits()) {
      write_blocks(0, static_cast<BlockId>(labels_.size()));
      return out_.finish();
    }
    Strand main{{Frame::resume_offset}, frame_word(Frame::resume_offset, "resume")};
    write_strand(main, 0, static_cast<BlockId>(labels_.size()));
    if (canceller_) define_canceller(*canceller_, {main.dropped});
    Function function = out_.finish();
    function.resume_map = {Frame::resume_offset, std::move(main.waits)};
    return function;
  }

 private:
  /// The function's main line of control, or one branch of a race or a together.
  struct Strand {
    DroppedStrand dropped;
    Operand resume;
    /// Only for a branch: the ticks until its next step, where to go when it waits, and where when it ends.
    Operand timer;
    Label next{};
    Label after_end{};
    std::vector<std::pair<Operand, Label>> resume_points;
    std::vector<ResumeMap::Point> waits;
  };

  /// Where an outcome that unwinds must go first, to cancel what the branches around it are waiting for.
  struct Unwinding {
    Label label;
    Operand outcome;
  };

  void define_canceller(FunctionId id, const std::vector<DroppedStrand>& strands) {
    flat_.functions[id] = write_canceller(flat_, function_.name + ".cancel", function_.span, strands);
  }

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
    out_.at(function_.blocks[first].front().span);
    const Operand point = out_.load({strand.resume});
    if (!strand.dropped.drops.empty()) out_.emit({Op::zero, strand.resume});
    out_.switch_on(point, strand.resume_points, labels_[first]);
    strand_ = outer;
  }

  void write_blocks(BlockId first, BlockId end) {
    for (BlockId id = first; id < end;) {
      out_.begin(labels_[id]);
      checked_indices_.clear();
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
    if (const std::int32_t steps = charges_.before(original)) spend(steps, instruction.span);
    check_kept_indices(instruction);
    switch (instruction.op) {
      case Op::call: return write_call(instruction, original);
      case Op::call_extern:
        return is_polled(source_, instruction) ? write_polling(instruction, original) : write_plain(instruction);
      case Op::check: return trap_unless(first, static_cast<TrapReason>(instruction.target), instruction.span);
      case Op::check_range: return check_range({first}, instruction.span);
      case Op::spend: return;
      case Op::send: return write_send(instruction);
      case Op::wait: return write_wait(first, original);
      case Op::race:
      case Op::together: return write_fork(original);
      case Op::join:
        out_.store({strand_->timer}, Operand::integer(timer_finished));
        return out_.jump(strand_->after_end);
      case Op::return_:
        if (function_.result != Type::none) copy({result_}, first);
        return leave(outcome::finished);
      case Op::goto_: return leave(outcome::go_to(first.bits));
      case Op::interrupt: return leave(outcome::interrupt(first.bits));
      case Op::stop: return halt(SBL_STOPPED);
      case Op::store: return copy(instruction.place, first);
      default: return write_plain(instruction);
    }
  }

  /// An index that has been kept across a wait, as in `seen[i] = search()`, is checked again. The bytes of a monster
  /// may come from a save, and so can never be trusted to stay inside it.
  void check_kept_indices(const Instruction& instruction) {
    if (instruction.op == Op::less_unsigned && is_in_monster(instruction.operands[0]))
      checked_indices_.emplace_back(instruction.operands[0], instruction.operands[1]);
    Type array = instruction.place.root.type;
    for (const Operand index : instruction.place.path) {
      const Operand length = Operand::integer(source_.types[array].length);
      if (is_in_monster(index) && std::ranges::count(checked_indices_, std::pair(index, length)) == 0)
        trap_unless(out_.compute(Op::less_unsigned, {index, length}), TrapReason::bad_index, instruction.span);
      array = source_.types[array].element;
    }
  }

  void write_plain(Instruction instruction) {
    std::vector<Label> successors;
    for (const BlockId block : std::exchange(instruction.successors, {})) successors.push_back(labels_[block]);
    if (!successors.empty()) return out_.terminate(std::move(instruction), successors);
    emit(instruction);
    settle_result(instruction.result);
    if (instruction.op == Op::call_extern || instruction.op == Op::print) pay_host(instruction.span);
    if (source_.needs_range_check(instruction)) check_range({instruction.result}, instruction.span);
  }

  void check_range(Place place, Span span) {
    const Type type = source_.type_of(place);
    const TypeInfo& info = source_.types[type];
    if (info.kind == SBL_ARRAY) {
      return out_.repeat(info.length, [&](Operand index) {
        place.path.push_back(index);
        check_range(place, span);
      });
    }
    const Operand value = place.path.empty() ? place.root : out_.load(place);
    trap_unless(out_.compute(Op::less_unsigned, {value, Operand::constant(type, info.count())}),
                TrapReason::bad_value_from_host, span);
  }

  void emit(Instruction instruction) {
    for (Operand& operand : instruction.operands)
      operand = is_for_host(instruction.op) && !is_in_monster(operand) ? settled(operand) : operand;
    out_.emit(std::move(instruction));
  }

  /// With the canonical NaN for any other. Constants and the elements of arrays never need it.
  Operand settled(Operand value) {
    if (value.is_constant()) return value;
    if (value.type == Type::real) return out_.compute(Op::canonical, {value});
    if (value.type != Type::vector) return value;
    return out_.aggregate(Type::vector, {settled(out_.element(value, 0)), settled(out_.element(value, 1))});
  }

  bool is_in_monster(Operand root) const {
    return root.kind == Operand::Kind::field || (root.is_local() && out_.storage_of(root) == Storage::frame);
  }

  void settle_result(Operand result) {
    if (is_in_monster(result) && (result.type == Type::real || result.type == Type::vector))
      out_.store({result}, settled(result));
  }

  void write_send(const Instruction& send) {
    // A test's own sends are delivered at once, and so need no limit.
    if (!function_.is_test) {
      const Place count{flat_.field(*flat_.send_count)};
      const Operand sent = out_.load(count);
      trap_unless(out_.compute(Op::less, {sent, Operand::integer(most_sends)}), TrapReason::too_many_sends, send.span);
      out_.store(count, out_.compute(Op::add, {sent, Operand::integer(1)}));
    }
    emit(send);
    pay_host(send.span);
  }

  void leave(Operand outcome) {
    if (!unwinding_) return out_.emit({Op::return_, {}, {outcome}});
    out_.store({unwinding_->outcome}, outcome);
    out_.jump(unwinding_->label);
  }
  void leave(std::int32_t outcome) { leave(Operand::integer(outcome)); }

  /// `then` writes what must still be done once the monster has its new status.
  void halt(sbl_status status, const std::function<void()>& then = {}) {
    out_.store({flat_.field(builtin::status)}, Operand::integer(status));
    if (then) then();
    leave(outcome::halted);
  }

  void trap_unless(Operand condition, TrapReason reason, Span span, const std::function<void()>& on_trap = {}) {
    const Label fine = out_.label();
    out_.jump_if(condition, fine, branch_weight::of_no_trap);
    out_.store({flat_.field(builtin::trap)}, Operand::integer(std::ssize(flat_.traps)));
    flat_.traps.push_back({reason, span});
    halt(SBL_TRAPPED, on_trap);
    out_.begin(fine);
  }

  /// Gives whether at least `least_left` steps remain.
  Operand deduct(Operand steps, std::int32_t least_left) {
    out_.emit({Op::subtract, work_, {work_, steps}});
    return out_.compute(Op::less_or_equal, {Operand::integer(least_left), work_});
  }

  void spend(std::int32_t steps, Span span) {
    trap_unless(deduct(Operand::integer(steps), 0), TrapReason::runaway, span);
  }

  /// After a call of the host, which leaves what it charges in the `trap` field: see SBL_CHARGE.
  void pay_host(Span span, const std::function<void()>& on_trap = {}) {
    const Place owed{flat_.field(builtin::trap)};
    const Operand steps = out_.load(owed);
    const Label paid = out_.label();
    out_.jump_if(out_.compute(Op::equal, {steps, Operand::integer(0)}), paid, branch_weight::of_no_trap);
    out_.store(owed, Operand::integer(0));
    trap_unless(deduct(steps, steps_kept_from_host), TrapReason::runaway, span, on_trap);
    out_.begin(paid);
  }

  void copy(Place place, Operand value) {
    const bool must_settle = is_in_monster(place.root) || source_.types.is_array(place.root.type);
    out_.store(std::move(place), must_settle ? settled(value) : value);
  }

  /// Gives the number by which the current strand goes on at `resume_at`.
  Operand add_resume_point(const Instruction& original, Label resume_at, ResumeMap::Point wait = {}) {
    const Operand point = Operand::integer(std::ssize(strand_->resume_points) + 1);
    strand_->resume_points.emplace_back(point, resume_at);
    strand_->waits.push_back(std::move(wait));
    resume_points.insert(&original);
    checked_indices_.clear();
    out_.will_reach(resume_at);
    return point;
  }

  /// Ends this step of the current strand. It goes on at `resume_at`, `ticks` later.
  void suspend(const Instruction& original, Operand ticks, Label resume_at, std::optional<Drop> drop = {},
               ResumeMap::Point wait = {}) {
    if (!out_.is_reachable()) return;
    const Operand point = add_resume_point(original, resume_at, std::move(wait));
    if (drop) strand_->dropped.drops.emplace_back(*drop).point = point;
    out_.store({strand_->resume}, point);
    if (!strand_->timer.is_local()) return leave(ticks);
    out_.store({strand_->timer}, ticks);
    out_.jump(strand_->next);
  }

  static std::optional<Drop> drop_by(Op op, std::optional<std::uint32_t> target, std::uint32_t offset, Span span) {
    return target ? std::optional(Drop{{}, op, *target, offset, span}) : std::nullopt;
  }

  void write_wait(Operand ticks, const Instruction& original) {
    const Label after = out_.label();
    // One that takes no time has a number too, so that tuning it renumbers no other.
    if (ticks.is_constant() && ticks.as_integer() <= 0) add_resume_point(original, after);
    out_.jump_if(out_.compute(Op::less_or_equal, {ticks, Operand::integer(0)}), after);
    suspend(original, ticks, after);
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
        copy({slot}, call.operands[i]);
      }
    } else {
      step.operands.insert(step.operands.end(), call.operands.begin(), call.operands.end());
    }
    const Label poll = out_.label(), after = out_.label();
    const auto drop = drop_by(Op::call, cancellers_[call.target], step.frame_offset, call.span);
    out_.begin(poll);
    out_.emit(std::move(step));
    out_.jump_if(out_.compute(Op::equal, {outcome, Operand::integer(outcome::finished)}), after);
    if (callee.waits()) {
      out_.when(out_.compute(Op::less, {Operand::integer(0), outcome}),
                [&] { suspend(original, outcome, poll, drop, {call.target, frame_.calls.at(&original)}); });
    }
    leave(outcome);
    out_.begin(after);
    settle_result(call.result);
  }

  /// A flat call of an extern action is one poll: it takes the sbl_call first, and gives an sbl_status.
  void write_polling(Instruction call, const Instruction& original) {
    const std::uint32_t offset = frame_.calls.at(&original);
    const Operand record = call_record(out_, offset);
    const auto drop = drop_by(Op::call_extern, source_.externs[call.target].cancel, offset, call.span);
    const Operand elapsed = frame_word(offset + offsetof(sbl_call, elapsed), "elapsed");
    const Operand succeeded = std::exchange(call.result, out_.local({Type::integer}));
    const Operand status = call.result;
    call.operands.insert(call.operands.begin(), record);
    out_.emit({Op::zero, record});
    const Label poll = out_.label();
    out_.begin(poll);
    emit(std::move(call));
    const auto is_running = [&] { return out_.compute(Op::equal, {status, Operand::integer(SBL_RUNNING)}); };
    pay_host(original.span, [&] {
      // The strand is not waiting yet, so no canceller would find this call.
      if (drop) out_.when(is_running(), [&] { out_.call(Op::call_extern, drop->target, {record}, Type::none); });
    });
    out_.when(is_running(), [&] {
      out_.emit({Op::add, elapsed, {elapsed, Operand::integer(1)}});
      suspend(original, Operand::integer(1), poll, drop);
    });
    out_.emit({Op::equal, succeeded, {status, Operand::integer(SBL_DONE)}});
  }

  void write_fork(const Instruction& fork) {
    const Label after = labels_[fork.successors.back()];
    if (cancellables_before_[fork.successors.front()] == cancellables_before_[fork.successors.back()]) {
      write_branches(fork, after, std::nullopt, unwinding_);
      return;
    }
    const FunctionId canceller = flat_.add_function({});
    const Label ended = out_.label();
    const Unwinding own{out_.label(), out_.local({Type::integer, "unwinding"})};
    const std::optional<Unwinding> outer = std::exchange(unwinding_, own);
    define_canceller(canceller, write_branches(fork, ended, canceller, outer));
    out_.begin(own.label);
    call_canceller(out_, canceller, 0);
    leave(own.outcome);
    out_.begin(ended);
    call_canceller(out_, canceller, 0);
    out_.jump(after);
  }

  /// Steps each branch that is due, and then sleeps until the next one is.
  std::vector<DroppedStrand> write_branches(const Instruction& fork, Label after, std::optional<FunctionId> canceller,
                                            std::optional<Unwinding> outer) {
    std::vector<Strand> branches;
    for (std::size_t i = 0; i + 1 < fork.successors.size(); ++i) {
      const std::uint32_t offset = frame_.branches.at(fork.successors[i]), resume = offset + Frame::resume_offset;
      const Label next = out_.label();
      branches.push_back({{resume},
                          frame_word(resume, "resume"),
                          frame_word(offset + Frame::timer_offset, "timer"),
                          next,
                          fork.op == Op::race ? after : next});
      out_.emit({Op::zero, branches.back().resume});
      out_.emit({Op::zero, branches.back().timer});
    }
    const Label step = out_.label();
    std::vector<DroppedStrand> dropped;
    ResumeMap::Point wait;
    out_.begin(step);
    for (std::size_t i = 0; i < branches.size(); ++i) {
      out_.jump_if(out_.compute(Op::not_equal, {branches[i].timer, Operand::integer(0)}), branches[i].next);
      write_strand(branches[i], fork.successors[i], fork.successors[i + 1]);
      out_.begin(branches[i].next);
      wait.branches.push_back({branches[i].dropped.resume_offset, std::move(branches[i].waits)});
      dropped.push_back(std::move(branches[i].dropped));
    }
    unwinding_ = outer;
    out_.at(fork.span);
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
    suspend(fork, soonest, step, drop_by(Op::call, canceller, 0, fork.span), std::move(wait));
    return dropped;
  }

  const Module& source_;
  const Layout& layout_;
  const Cancellers& cancellers_;
  std::optional<FunctionId> canceller_;
  const WorkCharges& charges_;
  const Function& function_;
  const Frame& frame_;
  Module& flat_;
  Builder out_;
  Operand work_;
  Operand result_;
  std::vector<Operand> locals_;
  std::vector<Label> labels_;
  /// By block, and one more.
  std::vector<std::ptrdiff_t> cancellables_before_{0};
  Strand* strand_ = nullptr;
  std::optional<Unwinding> unwinding_;
  /// The indices in the frame that this block has compared with a length since it last waited, each with that length.
  std::vector<std::pair<Operand, Operand>> checked_indices_;
};

bool may_outlast_a_tick(const Instruction& instruction) {
  return instruction.op == Op::wait && instruction.operands[0] != Operand::integer(1);
}

/// Each branch that can go straight to the guard's end mostly does.
void expect_to_fail(Function& guard) {
  for (Block& block : guard.blocks) {
    Instruction& last = block.back();
    if (last.op == Op::branch && last.target == 0 && last.successors.back() + 1 == guard.blocks.size())
      last.target = branch_weight::of_a_guard;
  }
}

}  // namespace

Module flatten(const Module& module) {
  require_valid(module);
  const CallGraph graph(module);
  const Layout layout(module, graph);
  Module flat{static_cast<const Declarations&>(module), std::vector<Function>(module.functions.size()),
              module.monsters};
  flat.is_flat = true;
  for (FieldId id = 0; id < flat.fields.size(); ++id)
    flat.fields[id].offset = static_cast<std::uint32_t>(layout.fields[id]);
  const Cancellers cancellers = reserve_cancellers(module, graph, flat);
  const WorkCharges charges(module, graph, layout.frames);
  ResumePoints resume_points;
  for (FunctionId id = 0; id < module.functions.size(); ++id) {
    Flattener flattener(module, layout, cancellers, charges, id, flat);
    flat.functions[id] = flattener.run();
    resume_points.merge(flattener.resume_points);
  }
  const std::vector<bool> can_sleep = functions_reaching(module, graph, may_outlast_a_tick);
  for (std::size_t i = 0; i < flat.monsters.size(); ++i) {
    for (const FunctionId guard : module.monsters[i].guards) expect_to_fail(flat.functions[guard]);
    for (const State& state : module.monsters[i].states) {
      for (const FunctionId guard : state.guards) expect_to_fail(flat.functions[guard]);
    }
    flat.monsters[i].can_sleep =
        std::ranges::any_of(module.monsters[i].states, [&](const State& state) { return can_sleep[state.body]; });
    add_entry_points(module, layout, cancellers, i, flat);
  }
  add_schemas(module, graph, layout, resume_points, flat);
  require_valid(flat);
  return flat;
}

}  // namespace gfc::ir
