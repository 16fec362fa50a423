#include <algorithm>
#include <span>
#include <tuple>

#include "ir/library.h"
#include "ir/lower/branch_weights.h"
#include "ir/lower/dispatch.h"
#include "ir/lower/entry_writer.h"
#include "ir/lower/outcome.h"
#include "ir/lower/passes.h"
#include "ir/trace.h"
#include "support/format.h"

namespace gfc::ir {
namespace {

using Label = Builder::Label;
using Cases = std::vector<std::pair<Operand, Label>>;

Function write_initialise(const MonsterPlan& plan, Module& flat) {
  EntryWriter entry(plan, flat, "init", EntryWriter::Entry::initialise);
  Builder& out = entry.out;
  const Operand id = out.parameter({Type::integer, "id"}), seed = out.parameter({Type::integer, "seed"});
  entry.begin();
  entry.set(builtin::id, id);
  entry.set(builtin::entity, out.convert(entry.with(Op::add, id, 1), Type::entity));
  entry.set(builtin::state, Operand::integer(plan.monster.start));
  entry.set(builtin::random, random_seed(out, id, seed));
  entry.call(plan.monster.initialise, plan.layout.frame);
  return entry.finish();
}

/// The walker for whichever state it is given. Absent if no state's body needs one.
std::optional<Walker> add_state_walker(const Monster& monster, Hook hook, bool is_for_interrupts,
                                       const WalkerPlan& walkers, Module& flat) {
  Builder out(flat, formatted("{}.{}{}", monster.name, name_of(hook), is_for_interrupts ? "_interrupt" : ""),
              monster.span, Type::integer);
  Cases cases;
  bool runs_defers = false;
  for (std::uint32_t i = 0; i < monster.states.size(); ++i) {
    if (is_for_interrupts && !monster.states[i].interrupts) continue;
    const std::optional<Walker> walker = walkers.of(monster.states[i].body)[hook];
    if (walker) cases.emplace_back(Operand::integer(i), out.label());
    runs_defers = runs_defers || (walker && walker->runs_defers);
  }
  if (cases.empty()) return std::nullopt;
  const Operand work = runs_defers ? out.parameter({Type::integer, "work", Local::Storage::reference}) : Operand();
  const Label after = out.label();
  out.switch_on(out.parameter({Type::integer, "state"}), cases, after);
  for (const auto& [index, label] : cases) {
    out.begin(label);
    call_walker(out, *walkers.of(monster.states[index.bits].body)[hook], 0, work);
    out.jump(after);
  }
  out.begin(after);
  out.emit({Op::return_, {}, {Operand::integer(outcome::finished)}});
  return Walker{flat.add_function(out.finish()), runs_defers};
}

/// The innermost that the event has in this state, or else the monster's own, unless the state is final.
std::optional<FunctionId> handler_in(const Monster& monster, const State* state, EventId event) {
  std::vector<const Handlers*> outermost_first;
  if (state == nullptr || !state->is_final) outermost_first.push_back(&monster.handlers);
  if (state != nullptr && !state->is_final) {
    for (const std::uint32_t group : monster.groups_around(*state))
      outermost_first.push_back(&monster.groups[group].handlers);
  }
  if (state != nullptr) outermost_first.push_back(&state->handlers);
  std::optional<FunctionId> innermost;
  for (const Handlers* handlers : outermost_first) {
    if (handlers->contains(event)) innermost = handlers->at(event);
  }
  return innermost;
}

Function write_stop(const MonsterPlan& plan, Module& flat) {
  EntryWriter entry(plan, flat, "stop");
  entry.begin();
  entry.set(builtin::status, Operand::integer(SBL_STOPPED));
  entry.set(builtin::sleep, Operand::integer(0));
  const std::optional<Walker> canceller = plan.walkers[Hook::cancel];
  if (plan.source.send_count && canceller && canceller->runs_defers)
    entry.set(*plan.source.send_count, Operand::integer(0));
  entry.drop_everything();
  return entry.finish();
}

Function write_receiver(const MonsterPlan& plan, EventId event_id, Module& flat) {
  const Event& event = plan.source.events[event_id];
  const Monster& monster = plan.monster;
  EntryWriter entry(plan, flat, "receive." + event.name);
  Builder& out = entry.out;
  std::vector<Operand> arguments;
  for (const Field& parameter : event.parameters) {
    const bool is_aggregate = flat.types.is_aggregate(parameter.type);
    arguments.push_back(out.parameter(
        {parameter.type, parameter.name, is_aggregate ? Local::Storage::reference : Local::Storage::stack}));
  }
  entry.begin();

  const Label handled = out.label(), otherwise = out.label();
  const auto call = [&](FunctionId function) {
    // The host may point into this very monster, which the handler can change.
    std::vector<Operand> copies = arguments;
    for (Operand& copy : copies) copy = flat.types.is_aggregate(copy.type) ? out.load({copy}) : copy;
    if (plan.source.send_count) entry.set(*plan.source.send_count, Operand::integer(0));
    entry.call(function, plan.layout.frame, copies);
  };
  const auto mailbox = std::ranges::find(monster.mailboxes, event_id, &Mailbox::event);
  const bool has_mailbox = mailbox != monster.mailboxes.end();
  if (has_mailbox) {
    call(mailbox->fill);
    out.jump_if(entry.with(Op::not_equal, entry.outcome, outcome::finished), handled);
  }
  const auto handle = [&](std::optional<FunctionId> handler) {
    if (flat.is_traced) {
      const Span span = handler ? plan.source.functions[*handler].span : monster.span;
      const char* verb = handler ? "on " : has_mailbox ? "hears " : "ignores ";
      out.note({Note::Kind::event, span, verb + pattern_of(event)}, arguments);
    }
    if (handler) call(*handler);
    out.jump(handler ? handled : entry.exit);
  };
  const std::optional<FunctionId> usual = handler_in(monster, nullptr, event_id);
  std::map<std::optional<FunctionId>, Label> others;
  Cases cases;
  for (std::uint32_t i = 0; i < monster.states.size(); ++i) {
    const std::optional<FunctionId> handler = handler_in(monster, &monster.states[i], event_id);
    if (handler != usual) cases.emplace_back(Operand::integer(i), others.emplace(handler, out.label()).first->second);
  }
  out.switch_on(entry.get(builtin::state), cases, otherwise);
  for (const auto& [handler, label] : others) {
    out.begin(label);
    handle(handler);
  }
  out.begin(otherwise);
  handle(usual);

  out.begin(handled);
  if (out.is_reachable()) {
    entry.jump_if_nothing_changes(entry.exit);
    entry.change_state();
  }
  return entry.finish();
}

class TickWriter : EntryWriter {
 public:
  TickWriter(const MonsterPlan& whole, Module& flat) : EntryWriter(whole, flat, "tick", Entry::tick) {}

  Function write(bool can_sleep) {
    begin();
    if (plan.source.send_count) set(*plan.source.send_count, Operand::integer(0));
    write_monster_guards();
    skip_quiet_state_guards();
    const bool is_large = plan.monster.states.size() > most_states_in_a_tick;
    is_large ? dispatch_state_guards() : write_state_guards();

    out.begin(doze_);
    const Operand sleep = get(builtin::sleep);
    out.jump_if(with(Op::equal, sleep, 0), run_,
                can_sleep ? branch_weight::of_waking : branch_weight::certain - branch_weight::of_a_guard);
    set(builtin::sleep, with(Op::add, sleep, -1));
    out.jump(done_);

    out.begin(run_);
    is_large ? dispatch_steps() : for_each_state([&](const State& state) { write_step(state, state.body); });

    out.begin(change_);
    change_state();
    out.jump(run_);

    if (stepped_ != done_) {
      out.begin(stepped_);
      empty_mailboxes();
    }

    out.begin(done_);
    set(builtin::ticks, with(Op::add, get(builtin::ticks), 1));
    return finish();
  }

 private:
  template <typename Write>
  void for_each_state(const Write& write_state) {
    const std::vector<State>& states = plan.monster.states;
    Cases cases;
    cases.reserve(states.size());
    for (std::size_t i = 0; i < states.size(); ++i)
      cases.emplace_back(Operand::integer(std::ssize(cases)), out.label());
    out.switch_on(get(builtin::state), {cases.begin() + 1, cases.end()}, cases.front().second);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      out.begin(cases[i].second);
      write_state(states[i]);
    }
  }

  void write_state_guards() {
    for_each_state([&](const State& state) {
      for (const FunctionId guard : state.guards) write_guard(guard, false);
      out.jump(doze_);
    });
  }

  void dispatch_state_guards() {
    const std::optional<FunctionId> guards = add_guard_dispatch(plan, out.module());
    if (!guards) return out.jump(doze_);
    call(*guards, plan.layout.frame);
    out.branch(with(Op::equal, outcome, outcome::finished), doze_, change_);
  }

  /// States share a step if it would differ only in the body that it calls.
  void dispatch_steps() {
    const std::vector<State>& states = plan.monster.states;
    std::map<std::tuple<bool, bool, bool, std::uint32_t>, std::vector<std::uint32_t>> by_sort;
    for (std::uint32_t i = 0; i < states.size(); ++i) {
      const State& state = states[i];
      // A note of the state's end has the state's own place.
      const bool has_own_note = out.module().is_traced && (state.interrupts || state.is_final);
      by_sort[{state.interrupts, state.is_final, plan.frames[state.body].waits(), has_own_note ? i : 0}].push_back(i);
    }
    std::vector<std::pair<Label, std::vector<std::uint32_t>>> sorts;
    sorts.reserve(by_sort.size());
    for (auto& [sort, members] : by_sort) sorts.emplace_back(out.label(), std::move(members));
    std::ranges::stable_sort(sorts, std::greater(), [](const auto& sort) { return sort.second.size(); });
    Cases cases;
    for (const auto& [label, members] : std::span(sorts).subspan(1)) {
      for (const std::uint32_t member : members) cases.emplace_back(Operand::integer(member), label);
    }
    out.switch_on(get(builtin::state), cases, sorts.front().first);
    for (const auto& [label, members] : sorts) {
      out.begin(label);
      write_step(states[members.front()], add_body_dispatch(plan, members, out.module()));
    }
  }

  void write_monster_guards() {
    const Label after = out.label();
    for (std::uint32_t i = 0; i < plan.monster.states.size(); ++i) {
      if (plan.monster.states[i].is_final) out.jump_if(with(Op::equal, get(builtin::state), i), after);
    }
    for (const FunctionId guard : plan.monster.guards) write_guard(guard, true);
    write_group_guards(std::nullopt);
    out.begin(after);
  }

  /// Those of the groups inside `outer`, or else of all the groups.
  void write_group_guards(std::optional<std::uint32_t> outer) {
    const Monster& monster = plan.monster;
    for (std::uint32_t group = 0; group < monster.groups.size(); ++group) {
      if (monster.groups[group].parent != outer) continue;
      const Label inside = out.label(), after = out.label();
      Cases members;
      for (std::uint32_t i = 0; i < monster.states.size(); ++i) {
        if (std::ranges::count(monster.groups_around(monster.states[i]), group) != 0)
          members.emplace_back(Operand::integer(i), inside);
      }
      out.switch_on(get(builtin::state), members, after);
      out.begin(inside);
      for (const FunctionId guard : monster.groups[group].guards) write_guard(guard, true);
      write_group_guards(group);
      out.begin(after);
    }
  }

  /// A crowd's states follow no pattern, so a branch on the state costs more than a few conditions that mostly fail.
  void skip_quiet_state_guards() {
    constexpr std::size_t most_guards = 4;
    std::vector<std::pair<std::uint32_t, const Function*>> guards;
    for (std::uint32_t i = 0; i < plan.monster.states.size(); ++i) {
      for (const FunctionId guard : plan.monster.states[i].guards) {
        if (guards.size() == most_guards || !can_speculate(plan.source, plan.source.functions[guard])) return;
        guards.emplace_back(i, &plan.source.functions[guard]);
      }
    }
    Operand any_holds = Operand::boolean(false);
    for (const auto& [state, guard] : guards) {
      const Operand holds =
          out.compute(Op::bit_and, {speculate(out, *guard), with(Op::equal, get(builtin::state), state)});
      any_holds = any_holds.is_constant() ? holds : out.compute(Op::bit_or, {any_holds, holds});
    }
    const Label test = out.label();
    out.branch(any_holds, test, doze_, branch_weight::of_a_guard);
    out.begin(test);
  }

  void write_guard(FunctionId guard, bool is_shared) {
    const Label next = out.label();
    call(guard, plan.layout.frame);
    jump_if_nothing_changes(next);
    if (is_shared) out.jump_if(out.compute(Op::equal, {named_state(), get(builtin::state)}), next);
    out.jump(change_);
    out.begin(next);
  }

  /// Goes on only where the body has come to its end.
  void step(FunctionId body, std::uint64_t frame) {
    call(body, frame);
    out.jump_if(with(Op::less, outcome, 0), change_);
    out.when(with(Op::not_equal, outcome, outcome::finished), [&] {
      set(builtin::sleep, with(Op::add, outcome, -1));
      out.jump(stepped_);
    });
  }

  /// `body` is the state's, or a function that calls that.
  void write_step(const State& state, FunctionId body) {
    const MonsterLayout& layout = plan.layout;
    const Span span = plan.source.functions[state.body].span;
    if (state.interrupts) {
      out.when(with(Op::not_equal, set_aside(), 0), [&] {
        step(body, layout.interrupting_frame());
        end_interrupt(span);
        out.jump(doze_);
      });
    }
    const Label again = out.label();
    out.begin(again);
    const Operand began_earlier = plan.frames[state.body].waits()
                                      ? with(Op::not_equal, word_at(layout.frame + Frame::resume_offset, "resume"), 0)
                                      : Operand::boolean(false);
    step(body, layout.frame);
    if (state.is_final) {
      note_change(span, "stops", {});
      set(builtin::status, Operand::integer(SBL_STOPPED));
      return out.jump(exit);
    }
    rewind(layout.frame, layout.interruption);
    out.branch(began_earlier, again, stepped_);
  }

  /// Counts off a tick of sleep; steps the body; applies an outcome that unwinds; counts the tick.
  Label doze_ = out.label(), run_ = out.label(), change_ = out.label(), done_ = out.label();
  /// The way to `done_` once the body has run.
  Label stepped_ = plan.monster.mailboxes.empty() ? done_ : out.label();
};

}  // namespace

void add_entry_points(const Module& source, const Layout& layout, const WalkerPlan& walkers, std::size_t index,
                      Module& flat) {
  MonsterPlan plan{source, source.monsters[index], layout.monsters[index], layout.frames, {}};
  for (const Hook hook : all_hooks) plan.walkers[hook] = add_state_walker(plan.monster, hook, false, walkers, flat);
  plan.interrupt_canceller = add_state_walker(plan.monster, Hook::cancel, true, walkers, flat);
  Monster& monster = flat.monsters[index];
  monster.initialise = flat.add_function(write_initialise(plan, flat));
  monster.tick = flat.add_function(TickWriter(plan, flat).write(monster.can_sleep));
  monster.stop = flat.add_function(write_stop(plan, flat));
  for (EventId event = 0; event < source.events.size(); ++event)
    monster.receivers.push_back(flat.add_function(write_receiver(plan, event, flat)));
  monster.frame_offset = static_cast<std::uint32_t>(plan.layout.frame);
  monster.size = static_cast<std::uint32_t>(plan.layout.size);
}

}  // namespace gfc::ir
