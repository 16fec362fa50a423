#include "ir/lower/flat_writer.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "ir/lower/branch_weights.h"
#include "ir/lower/outcome.h"

namespace gfc::ir {
namespace {

/// In one tick, or one run of a handler.
constexpr std::int32_t most_sends = 256;
/// The host's charge must leave this many steps. Knowing that they are left lets the optimiser remove the counting from
/// any code after the call that has no loop.
constexpr std::int32_t steps_kept_from_host = 10'000;
/// A `defer` borrows this many steps, so that the work limit cannot cut a short one off half way. Times the deepest
/// chain of calls, it still fits in an int.
constexpr std::int32_t steps_lent_to_defer = 50'000;
/// What a monster's `defer`s share once it has trapped.
constexpr std::int32_t steps_after_trap = 1'000'000;

}  // namespace

FlatWriter::FlatWriter(const FlatPlan& plan, FunctionId id, std::string name)
    : plan_(plan),
      source_(plan.source),
      id_(id),
      function_(plan.source.functions[id]),
      frame_(plan.layout.frames[id]),
      flat_(plan.flat),
      out_(plan.flat, std::move(name), function_.span, Type::integer),
      probes_(plan.source, id, out_, [this](LocalId local) { return local_for(local); }) {}

Operand FlatWriter::local_for(LocalId id) {
  locals_.resize(function_.locals.size());
  if (!locals_[id].is_local()) {
    Local local = function_.locals[id];
    if (const auto slot = frame_.locals.find(id); slot != frame_.locals.end())
      local = {local.type, local.name, Local::Storage::frame, slot->second};
    locals_[id] = out_.local(std::move(local));
  }
  return locals_[id];
}

Operand FlatWriter::frame_word(std::uint32_t offset, const char* name) {
  return out_.local({Type::integer, name, Local::Storage::frame, offset});
}

BlockId FlatWriter::next_in_strand(BlockId id) const {
  const Instruction& last = function_.blocks[id].back();
  return is_fork(last.op) || last.op == Op::defer ? last.successors.back() : id + 1;
}

void FlatWriter::write_blocks(BlockId first, BlockId end) {
  const std::optional<BlockId> outer = pending_;
  const InstructionId around = at_;
  for (BlockId id = first; id < end; id = next_in_strand(id)) {
    out_.begin(labels_[id]);
    checked_indices_.clear();
    pending_ = plan_.defers[id_].pending_in(id);
    for (const Instruction& original : function_.blocks[id]) {
      out_.at(original.span);
      if (!out_.is_reachable()) continue;
      at_ = {id, static_cast<std::uint32_t>(&original - function_.blocks[id].data())};
      probes_.write_before(at_);
      if (original.op == Op::keep) continue;
      Instruction instruction = original;
      for_each_operand(instruction, [this](Operand& operand) {
        if (operand.is_local()) operand = local_for(operand.bits);
      });
      if (const std::int32_t steps = plan_.charges.before(original))
        trap_unless(deduct(Operand::integer(steps), 0), TrapReason::runaway, instruction.span);
      check_kept_indices(instruction);
      write(instruction, original);
      probes_.write_after(at_);
    }
  }
  write_deferred_blocks(first, end);
  pending_ = outer;
  at_ = around;
}

void FlatWriter::write(const Instruction& instruction, const Instruction& /*original*/) {
  const Operand first = instruction.operands.empty() ? Operand() : instruction.operands.front();
  switch (instruction.op) {
    case Op::call: return write_plain_call(instruction);
    case Op::check: return trap_unless(first, static_cast<TrapReason>(instruction.target), instruction.span);
    case Op::check_range: return check_range(first.is_local() ? Place{first} : instruction.place, instruction.span);
    case Op::spend: return;
    case Op::send: return write_send(instruction);
    case Op::defer: return out_.jump(labels_[instruction.successors.back()]);
    case Op::end_deferred: return out_.jump(subroutine_ends_.back());
    case Op::run_deferred: return write_run_deferred(instruction.successors.front());
    case Op::goto_: return leave(outcome::go_to(first.bits));
    case Op::interrupt: return leave(outcome::interrupt(first.bits));
    case Op::stop: return write_stop();
    case Op::store: return copy(instruction.place, first);
    default: return write_plain(instruction);
  }
}

FlatWriter::Subroutine& FlatWriter::subroutine_for(BlockId deferred) {
  if (!deferred_outcome_.is_local()) deferred_outcome_ = out_.local({Type::integer, "unwinding"});
  const auto [entry, is_new] = subroutines_.try_emplace(deferred);
  if (is_new) entry->second = {out_.label(), out_.label(), out_.local({Type::integer, "caller"})};
  return entry->second;
}

void FlatWriter::write_run_deferred(BlockId successor) {
  Subroutine& subroutine = subroutine_for(pending_.value());
  subroutine.returns.emplace_back(Operand::integer(std::ssize(subroutine.returns) + 1), labels_[successor]);
  out_.store({subroutine.caller}, subroutine.returns.back().first);
  out_.will_reach(labels_[successor]);
  out_.jump(subroutine.start);
}

/// One unwinds to the one before it, so they are written backward.
void FlatWriter::write_deferred_blocks(BlockId first, BlockId end) {
  if (plan_.defers[id_].all.empty()) return;
  while (labels_.size() < function_.blocks.size()) labels_.push_back(out_.label());
  std::vector<BlockId> deferred;
  for (BlockId id = first; id < end; id = next_in_strand(id)) {
    if (function_.blocks[id].back().op == Op::defer) deferred.push_back(function_.blocks[id].back().successors.front());
  }
  for (const BlockId each : std::views::reverse(deferred)) {
    if (subroutines_.contains(each)) write_subroutine(each);
  }
}

void FlatWriter::write_subroutine(BlockId deferred) {
  const auto& [end, outer, span] = plan_.defers[id_].all.at(deferred);
  const Subroutine& subroutine = subroutines_.at(deferred);
  const Label trapped = out_.label(), exit = out_.label();
  const bool is_outermost = subroutine_ends_.empty();
  out_.at(span);
  out_.begin(subroutine.unwound);
  out_.emit({Op::zero, subroutine.caller});
  out_.begin(subroutine.start);
  // After a trap, half of what is left is kept back, so that a block which runs away leaves some for the others.
  const Operand lent = out_.local({Type::integer, "lent"});
  if (is_outermost) {
    const Operand can_spare =
        out_.compute(Op::bit_and, {has_status(SBL_TRAPPED), out_.compute(Op::less, {Operand::integer(0), work_})});
    const Operand kept = out_.compute(
        Op::select, {can_spare, out_.compute(Op::shift_right, {work_, Operand::integer(1)}), Operand::integer(0)});
    out_.emit({Op::subtract, lent, {Operand::integer(steps_lent_to_defer), kept}});
    out_.emit({Op::add, work_, {work_, lent}});
  }

  const std::optional<Unwinding> around = std::exchange(unwinding_, Unwinding{trapped, deferred_outcome_});
  subroutine_ends_.push_back(exit);
  write_blocks(deferred, end);
  subroutine_ends_.pop_back();
  unwinding_ = around;

  out_.at(span);
  out_.begin(trapped);
  out_.emit({Op::zero, subroutine.caller});
  out_.begin(exit);
  if (is_outermost) out_.emit({Op::subtract, work_, {work_, lent}});
  const Label unwind = out_.label();
  out_.switch_on(subroutine.caller, subroutine.returns, unwind);
  out_.begin(unwind);
  pending_ = outer;
  if (out_.is_reachable()) leave(deferred_outcome_);
}

void FlatWriter::leave(Operand outcome) {
  const std::optional<Unwinding> next =
      pending_ ? Unwinding{subroutine_for(*pending_).unwound, deferred_outcome_} : unwinding_;
  if (!next) return out_.emit({Op::return_, {}, {outcome}});
  if (next->outcome != outcome) out_.store({next->outcome}, outcome);
  out_.jump(next->label);
}

/// An index that has been kept across a wait, as in `seen[i] = search()`, is checked again. The bytes of a monster
/// may come from a save, and so can never be trusted to stay inside it.
void FlatWriter::check_kept_indices(const Instruction& instruction) {
  if (instruction.op == Op::less_unsigned && is_in_monster(instruction.operands[0]))
    checked_indices_.emplace_back(instruction.operands[0], instruction.operands[1]);
  Type array = instruction.place.root.type;
  for (const Operand index : instruction.place.path) {
    const Operand length = Operand::integer(source_.types[array].length);
    if (is_in_monster(index) && std::ranges::count(checked_indices_, std::pair(index, length)) == 0)
      trap_unless(out_.compute(Op::less_unsigned, {index, length}), TrapReason::bad_index, instruction.span);
    array = source_.types.part_type(array, index.bits);
  }
}

void FlatWriter::write_plain(Instruction instruction) {
  std::vector<Label> successors;
  for (const BlockId block : std::exchange(instruction.successors, {})) successors.push_back(labels_[block]);
  if (!successors.empty()) return out_.terminate(std::move(instruction), successors);
  emit(instruction);
  settle_result(instruction.result);
  if (instruction.op == Op::call_extern || instruction.op == Op::print || instruction.op == Op::spawn)
    pay_host(instruction.span);
  if (source_.needs_range_check(instruction)) check_range({instruction.result}, instruction.span);
}

void FlatWriter::write_plain_call(const Instruction& call) {
  const Operand outcome = out_.local({Type::integer});
  Instruction step{Op::call, outcome, {work_}, call.target};
  if (call.result.is_local()) step.operands.push_back(call.result);
  step.operands.insert(step.operands.end(), call.operands.begin(), call.operands.end());
  const Label after = out_.label();
  probes_.write_call(at_);
  out_.emit(std::move(step));
  out_.jump_if(out_.compute(Op::equal, {outcome, Operand::integer(outcome::finished)}), after);
  leave(outcome);
  out_.begin(after);
  settle_result(call.result);
}

void FlatWriter::check_range(Place place, Span span) {
  const Type type = source_.type_of(place);
  if (!source_.types.has_range(type)) return;
  const TypeInfo& info = source_.types[type];
  const auto check_part = [&](const std::vector<Operand>& steps) {
    Place part = place;
    part.path.insert(part.path.end(), steps.begin(), steps.end());
    check_range(std::move(part), span);
  };
  if (info.kind == SBL_ARRAY) return out_.repeat(info.length, [&](Operand index) { check_part({index}); });
  if (info.kind == SBL_STRUCT) {
    for (std::uint32_t i = 0; i < info.fields.size(); ++i) check_part({Operand::integer(i)});
    return;
  }
  if (info.kind == SBL_LIST) place.path.push_back(Operand::integer(TypeInfo::list_length));
  const Operand value = place.path.empty() && place.root.is_local() ? place.root : out_.load(place);
  if (info.kind != SBL_LIST) {
    return trap_unless(out_.compute(Op::less_unsigned, {value, Operand::constant(type, info.count())}),
                       TrapReason::bad_value_from_host, span);
  }
  place.path.pop_back();
  trap_unless(out_.compute(Op::less_unsigned, {value, Operand::integer(info.length + 1)}), TrapReason::bad_length,
              span);
  if (source_.types.has_range(info.element)) {
    out_.count_up(Operand::integer(0), value,
                  [&](Operand index) { check_part({Operand::integer(TypeInfo::list_items), index}); });
  }
}

void FlatWriter::emit(Instruction instruction) {
  for (Operand& operand : instruction.operands)
    operand = is_for_host(instruction.op) && !is_in_monster(operand) ? settled(operand) : operand;
  out_.emit(std::move(instruction));
}

/// With the canonical NaN for any other. Constants and the parts of what is bulky never need it.
Operand FlatWriter::settled(Operand value) {
  if (value.is_constant()) return value;
  if (value.type == Type::real) return out_.compute(Op::canonical, {value});
  if (!Types::is_vector(value.type)) return value;
  std::vector<Operand> components(source_.types[value.type].length);
  for (std::uint32_t axis = 0; axis < components.size(); ++axis) components[axis] = settled(out_.element(value, axis));
  return out_.aggregate(value.type, std::move(components));
}

bool FlatWriter::is_in_monster(Operand root) const {
  return root.kind == Operand::Kind::field || (root.is_local() && out_.storage_of(root) == Local::Storage::frame);
}

void FlatWriter::settle_result(Operand result) {
  if (is_in_monster(result) && (result.type == Type::real || Types::is_vector(result.type)))
    out_.store({result}, settled(result));
}

void FlatWriter::copy(Place place, Operand value) {
  const bool must_settle = is_in_monster(place.root) || source_.types.is_bulky(place.root.type);
  out_.store(std::move(place), must_settle ? settled(value) : value);
}

void FlatWriter::write_send(const Instruction& send) {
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

Operand FlatWriter::has_status(sbl_status status) {
  return out_.compute(Op::equal, {out_.load({flat_.field(builtin::status)}), Operand::integer(status)});
}

void FlatWriter::write_stop() {
  out_.when(plan_.has_defers ? has_status(SBL_RUNNING) : Operand::boolean(true),
            [&] { out_.store({flat_.field(builtin::status)}, Operand::integer(SBL_STOPPED)); });
  leave(outcome::halted);
}

void FlatWriter::trap_unless(Operand condition, TrapReason reason, Span span, const std::function<void()>& on_trap) {
  const Label fine = out_.label(), recorded = out_.label();
  out_.jump_if(condition, fine, branch_weight::of_no_trap);
  if (plan_.has_defers) {
    out_.jump_if(has_status(SBL_TRAPPED), recorded);
    out_.store({work_}, Operand::integer(steps_after_trap));
  }
  out_.store({flat_.field(builtin::trap)}, Operand::integer(std::ssize(flat_.traps)));
  flat_.traps.push_back({reason, span});
  out_.store({flat_.field(builtin::status)}, Operand::integer(SBL_TRAPPED));
  probes_.write_trap(at_);
  if (plan_.has_defers) out_.begin(recorded);
  if (on_trap) on_trap();
  leave(outcome::halted);
  out_.begin(fine);
}

Operand FlatWriter::deduct(Operand steps, std::int32_t least_left) {
  out_.emit({Op::subtract, work_, {work_, steps}});
  return out_.compute(Op::less_or_equal, {Operand::integer(least_left), work_});
}

void FlatWriter::pay_host(Span span, const std::function<void()>& on_trap) {
  const Place owed{flat_.field(builtin::trap)};
  const Operand steps = out_.load(owed);
  const Label paid = out_.label();
  out_.jump_if(out_.compute(Op::equal, {steps, Operand::integer(0)}), paid, branch_weight::of_no_trap);
  // The field then holds the trap.
  if (plan_.has_defers) out_.jump_if(has_status(SBL_TRAPPED), paid);
  out_.store(owed, Operand::integer(0));
  trap_unless(deduct(steps, steps_kept_from_host), TrapReason::runaway, span, on_trap);
  out_.begin(paid);
}

}  // namespace gfc::ir
