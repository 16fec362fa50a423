#include "ir/lower/entry_writer.h"

#include "ir/lower/branch_weights.h"
#include "ir/lower/outcome.h"
#include "ir/lower/work_limit.h"
#include "ir/pieces/linkage.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

/// The local of an entry point that counts down its work.
constexpr const char* work_name = "work";

}  // namespace

void limit_work(Module& flat, std::int32_t steps) {
  const auto limit = [&](FunctionId entry) {
    Function& function = flat.functions[entry];
    for_each_instruction(function, [&](Instruction& each) {
      if (each.op == Op::store && each.place.root.is_local() &&
          function.locals[each.place.root.bits].name == work_name &&
          each.operands.front() == Operand::integer(SBL_WORK_LIMIT))
        each.operands.front() = Operand::integer(steps);
    });
  };
  for (const Monster& monster : flat.monsters) {
    for (const FunctionId entry : entry_points_of(monster)) limit(entry);
  }
}

EntryWriter::EntryWriter(const MonsterPlan& whole, Module& flat, std::string_view name, Entry entry)
    : plan(whole),
      out(flat, formatted("{}.{}", whole.monster.name, name), whole.monster.span, Type::integer),
      entry_(entry) {}

void EntryWriter::begin() {
  outcome = out.local({Type::integer, "outcome"});
  work_ = out.local({Type::integer, work_name});
  out.jump_if(with(Op::not_equal, get(builtin::status), SBL_RUNNING), not_running_, branch_weight::of_a_guard);
  const auto kind = static_cast<std::uint32_t>(&plan.monster - plan.source.monsters.data());
  if (entry_ != Entry::initialise) out.probe({.kind = Probe::Kind::run_begins, .index = kind});
  out.store({work_}, Operand::integer(SBL_WORK_LIMIT));
}

void EntryWriter::begin_part() {
  work_ = out.parameter({Type::integer, "work", Local::Storage::reference});
  outcome = out.local({Type::integer, "outcome"});
}

Function EntryWriter::finish() {
  out.begin(exit);
  if (entry_ != Entry::initialise) out.probe({.kind = Probe::Kind::run_ends, .index = entry_ == Entry::tick ? 1U : 0U});
  if (not_running_ != exit) out.begin(not_running_);
  out.emit({Op::return_, {}, {Operand::integer(outcome::finished)}});
  return out.finish();
}

Operand EntryWriter::word_at(std::uint64_t offset, const char* name) {
  return out.local(
      {Type::integer, name, Local::Storage::frame, static_cast<std::uint32_t>(offset - plan.layout.frame)});
}

void EntryWriter::rewind(std::uint64_t frame, std::uint64_t end) {
  if (frame < end) out.emit({Op::zero, word_at(frame + Frame::resume_offset, "resume")});
}

void EntryWriter::call(FunctionId function, std::uint64_t frame, const std::vector<Operand>& arguments) {
  Instruction call{Op::call, outcome, {work_}, function};
  call.operands.insert(call.operands.end(), arguments.begin(), arguments.end());
  call.frame_offset = static_cast<std::uint32_t>(frame - plan.layout.frame);
  out.emit(std::move(call));
}

// These two undo outcome::go_to and outcome::interrupt.
Operand EntryWriter::named_state() {
  return with(Op::add, with(Op::shift_right, with(Op::bit_xor, outcome, -1), 1), -1);
}

Operand EntryWriter::is_interrupt() {
  return out.compute(
      Op::bit_and, {with(Op::not_equal, outcome, outcome::halted), with(Op::equal, with(Op::bit_and, outcome, 1), 0)});
}

void EntryWriter::jump_if_nothing_changes(Label unchanged) {
  out.jump_if(with(Op::equal, outcome, outcome::finished), unchanged);
  if (!plan.layout.can_be_interrupted()) return;
  const Operand main_state =
      out.compute(Op::select, {with(Op::equal, set_aside(), 0), get(builtin::state), with(Op::add, set_aside(), -1)});
  out.jump_if(out.compute(Op::bit_and, {is_interrupt(), out.compute(Op::equal, {named_state(), main_state})}),
              unchanged);
}

void EntryWriter::walk(Hook hook, Operand state, std::uint64_t frame) {
  const std::optional<Walker> walker = frame == plan.layout.frame ? plan.walkers[hook] : plan.interrupt_canceller;
  if (!walker) return;
  call_walker(out, *walker, static_cast<std::uint32_t>(frame - plan.layout.frame), work_, state);
  if (!walker->runs_defers) return;
  // A `defer` may have trapped.
  out.emit({Op::select,
            outcome,
            {with(Op::equal, get(builtin::status), SBL_RUNNING), outcome, Operand::integer(outcome::halted)}});
}

/// An interrupt drops only a state that was itself interrupting.
void EntryWriter::drop_bodies() {
  if (!plan.walkers[Hook::cancel]) return;
  if (!plan.layout.can_be_interrupted()) return walk(Hook::cancel, get(builtin::state), plan.layout.frame);
  const Operand main_state = out.local({Type::integer, "main_state"});
  out.store({main_state}, get(builtin::state));
  out.when(with(Op::not_equal, set_aside(), 0), [&] {
    walk(Hook::cancel, get(builtin::state), plan.layout.interrupting_frame());
    out.store({main_state}, with(Op::add, set_aside(), -1));
  });
  const Label after = out.label();
  out.jump_if(is_interrupt(), after);
  walk(Hook::cancel, main_state, plan.layout.frame);
  out.begin(after);
}

void EntryWriter::drop_everything() {
  out.store({outcome}, Operand::integer(outcome::halted));
  drop_bodies();
}

void EntryWriter::begin_interrupt() {
  walk(Hook::suspend, plan.walkers[Hook::suspend] ? get(builtin::state) : Operand(), plan.layout.frame);
  out.store({set_aside()}, with(Op::add, get(builtin::state), 1));
  out.store({word_at(plan.layout.set_aside_sleep(), "set_aside_sleep")}, get(builtin::sleep));
  for (const Mailbox& mailbox : plan.monster.mailboxes) set(mailbox.paused.value(), get(mailbox.current));
}

void EntryWriter::end_interrupt(Span span) {
  const Operand resumed = with(Op::add, set_aside(), -1);
  note_change(span, "{} → {}, where it left off", {get(builtin::state), resumed});
  set(builtin::state, resumed);
  set(builtin::sleep, word_at(plan.layout.set_aside_sleep(), "set_aside_sleep"));
  out.emit({Op::zero, set_aside()});
  for (const Mailbox& mailbox : plan.monster.mailboxes) set(mailbox.current, get(mailbox.paused.value()));
  walk(Hook::resume, resumed, plan.layout.frame);
}

void EntryWriter::empty_mailboxes() {
  for (const Mailbox& mailbox : plan.monster.mailboxes)
    out.store({out.module().field(mailbox.current), {Operand::integer(0)}}, Operand::boolean(false));
}

void EntryWriter::pass_arguments(Operand target) {
  for (std::uint32_t i = 0; i < plan.monster.states.size(); ++i) {
    const State& state = plan.monster.states[i];
    if (state.arguments.empty()) continue;
    out.when(with(Op::equal, target, i), [&] {
      std::vector<Operand> values;
      std::vector<std::string> names;
      for (const auto [current, next] : state.arguments) {
        set(current, values.emplace_back(get(next)));
        names.push_back(out.module().fields[current].name + " = {}");
      }
      if (out.module().is_traced) out.note({Note::Kind::change, {}, joined(names, ", ")}, std::move(values));
    });
  }
}

void EntryWriter::change_state() {
  const MonsterLayout& layout = plan.layout;
  drop_bodies();
  out.when(with(Op::equal, outcome, outcome::halted), [&] {
    if (out.module().is_traced)
      out.when(with(Op::equal, get(builtin::status), SBL_STOPPED), [&] { note_change({}, "stops", {}); });
    set(builtin::sleep, Operand::integer(0));
    out.jump(exit);
  });
  const Label enter = out.label();
  const Operand target = named_state();
  if (layout.can_be_interrupted()) {
    out.when(is_interrupt(), [&] {
      note_change({}, "{} → {}, as an interrupt", {get(builtin::state), target});
      out.when(with(Op::equal, set_aside(), 0), [&] { begin_interrupt(); });
      rewind(layout.interrupting_frame(), layout.size);
      out.jump(enter);
    });
    out.emit({Op::zero, set_aside()});
  }
  note_change({}, "{} → {}", {get(builtin::state), target});
  rewind(layout.frame, layout.interruption);
  out.begin(enter);
  set(builtin::state, target);
  set(builtin::sleep, Operand::integer(0));
  pass_arguments(target);
  out.probe({Probe::Kind::state_entered});
}

void EntryWriter::note_change(Span span, std::string pattern, std::vector<Operand> states) {
  if (!out.module().is_traced) return;
  for (Operand& state : states) state = out.convert(state, plan.monster.state_type);
  out.note({Note::Kind::change, span, std::move(pattern)}, std::move(states));
}

}  // namespace gfc::ir
