#pragma once

#include "ir/builder.h"
#include "ir/lower/layout.h"
#include "ir/lower/walkers.h"

namespace gfc::ir {

/// What all of one monster's entry points are written from.
struct MonsterPlan {
  const Module& source;
  const Monster& monster;
  const MonsterLayout& layout;
  const std::vector<Frame>& frames;
  /// Each also takes a state, and walks that state's body in the frame that it is given.
  Walkers walkers;
  /// The same for the frame of an interrupt, which has room only for the states that can interrupt.
  std::optional<Walker> interrupt_canceller;
};

/// The part of writing an entry point that they share, above all the rules for changing state.
/// Offsets are from the start of the monster.
class EntryWriter {
 public:
  using Label = Builder::Label;

  enum class Entry { initialise, tick, other };

  EntryWriter(const MonsterPlan& whole, Module& flat, std::string_view name, Entry entry = Entry::other);

  /// After the parameters. What follows does not run for a monster that is not running.
  void begin();
  Function finish();
  /// In place of `begin`, for a function that an entry point calls. It takes that one's work, and must return by
  /// itself.
  void begin_part();

  Operand get(FieldId field) { return out.load({out.module().field(field)}); }
  void set(FieldId field, Operand value) { out.store({out.module().field(field)}, value); }
  Operand with(Op op, Operand value, std::int64_t constant) {
    return out.compute(op, {value, Operand::integer(constant)});
  }

  Operand word_at(std::uint64_t offset, const char* name);
  Operand set_aside() { return word_at(plan.layout.set_aside_state(), "set_aside"); }
  /// Makes the next step in this frame start its body afresh. A frame that no body needs has no bytes.
  void rewind(std::uint64_t frame, std::uint64_t end);

  /// Sets `outcome`.
  void call(FunctionId function, std::uint64_t frame, const std::vector<Operand>& arguments = {});
  /// The state that `outcome` names; for `halted`, -1.
  Operand named_state();
  /// For the outcome of a guard or a handler.
  void jump_if_nothing_changes(Label unchanged);
  /// Applies an outcome that unwinds. Goes on only if the monster is still running.
  void change_state();
  /// Cancels what the monster is waiting for, and runs its `defer`s.
  void drop_everything();
  /// Goes back from the state that interrupts to the one that it paused.
  void end_interrupt(Span span);
  /// Forgets the events that the body has had its chance to see.
  void empty_mailboxes();

  /// Only in a traced module. The values are states.
  void note_change(Span span, std::string pattern, std::vector<Operand> states);

  const MonsterPlan& plan;
  Builder out;
  Operand outcome;
  Label exit = out.label();

 private:
  Operand is_interrupt();
  void walk(Hook hook, Operand state, std::uint64_t frame);
  void drop_bodies();
  void begin_interrupt();
  void pass_arguments(Operand target);

  Operand work_;
  Entry entry_;
  /// Where a monster that is not running goes. Unless a probe tells of each run's end, that is the same as `exit`.
  Label not_running_ = plan.source.probing >= Probing::everything ? out.label() : exit;
};

}  // namespace gfc::ir
