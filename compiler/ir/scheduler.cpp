#include "ir/scheduler.h"

#include "ir/builder.h"
#include "ir/flatten.h"
#include "ir/library.h"
#include "ir/outcome.h"
#include "ir/speculate.h"

namespace gfc::ir {
namespace {

using Label = Builder::Label;

Operand full_budget(Builder& out) {
  const Operand work = out.local({Type::integer, "work"});
  out.store({work}, Operand::integer(work_per_tick));
  return work;
}

Function write_initialise(Module& flat, const Monster& monster) {
  Builder out(flat, monster.name + ".init", monster.span, Type::integer);
  const Operand id = out.parameter({Type::integer, "id"}), seed = out.parameter({Type::integer, "seed"});
  out.store({flat.field(builtin::id)}, id);
  out.store({flat.field(builtin::entity)}, out.convert(out.compute(Op::add, {id, Operand::integer(1)}), Type::entity));
  out.store({flat.field(builtin::state)}, Operand::integer(monster.start));
  out.store({flat.field(builtin::random)}, random_seed(out, id, seed));
  out.emit({Op::return_, {}, {out.call(Op::call, monster.initialise, {full_budget(out)}, Type::integer)}});
  return out.finish();
}

class TickWriter {
 public:
  TickWriter(const Module& source, const Layout& layout, std::size_t index, Module& flat)
      : source_(source),
        flat_(flat),
        monster_(source.monsters[index]),
        layout_(layout.monsters[index]),
        frames_(layout.frames),
        out_(flat, monster_.name + ".tick", monster_.span, Type::integer) {}

  Function write() {
    out_.jump_if(differs(get(builtin::status), SBL_RUNNING), exit_);
    work_ = full_budget(out_);
    write_monster_guards();
    skip_quiet_state_guards();
    for_each_state([&](const State& state) {
      for (const FunctionId guard : state.guards) write_guard(guard, false);
      out_.jump(doze_);
    });

    out_.begin(doze_);
    const Operand sleep = get(builtin::sleep);
    out_.jump_if(equals(sleep, 0), run_);
    set(builtin::sleep, plus(sleep, -1));
    out_.jump(done_);

    out_.begin(run_);
    for_each_state([&](const State& state) { write_step(state); });

    out_.begin(change_);
    write_change();

    out_.begin(done_);
    set(builtin::ticks, plus(get(builtin::ticks), 1));
    out_.begin(exit_);
    out_.emit({Op::return_, {}, {Operand::integer(outcome::finished)}});
    return out_.finish();
  }

 private:
  Operand get(FieldId field) { return out_.load({flat_.field(field)}); }
  void set(FieldId field, Operand value) { out_.store({flat_.field(field)}, value); }
  Operand equals(Operand value, std::int32_t constant) {
    return out_.compute(Op::equal, {value, Operand::integer(constant)});
  }
  Operand differs(Operand value, std::int32_t constant) {
    return out_.compute(Op::not_equal, {value, Operand::integer(constant)});
  }
  Operand plus(Operand value, std::int32_t constant) {
    return out_.compute(Op::add, {value, Operand::integer(constant)});
  }

  Operand word_at(std::uint64_t offset, const char* name) {
    return out_.local({Type::integer, name, Local::Storage::frame, static_cast<std::uint32_t>(offset)});
  }
  Operand set_aside() { return word_at(layout_.set_aside_state(), "set_aside"); }

  /// Makes the next step in this frame start its body afresh. A frame that no body needs has no bytes.
  void rewind(std::uint64_t frame, std::uint64_t end) {
    if (frame < end) out_.emit({Op::zero, word_at(frame + Frame::resume_offset, "resume")});
  }

  void call(FunctionId function, std::uint64_t frame) {
    out_.emit({.op = Op::call,
               .result = outcome_,
               .operands = {work_},
               .target = function,
               .frame_offset = static_cast<std::uint32_t>(frame)});
  }

  template <typename Write>
  void for_each_state(const Write& write_state) {
    std::vector<std::pair<Operand, Label>> cases;
    cases.reserve(monster_.states.size());
    for (std::size_t i = 0; i < monster_.states.size(); ++i)
      cases.emplace_back(Operand::integer(std::ssize(cases)), out_.label());
    out_.switch_on(get(builtin::state), {cases.begin() + 1, cases.end()}, cases.front().second);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      out_.begin(cases[i].second);
      write_state(monster_.states[i]);
    }
  }

  /// These two undo outcome::go_to and outcome::interrupt. For `halted`, the state is -1.
  Operand named_state() {
    return plus(out_.compute(Op::shift_right,
                             {out_.compute(Op::bit_xor, {outcome_, Operand::integer(-1)}), Operand::integer(1)}),
                -1);
  }
  Operand is_interrupt() {
    return out_.compute(Op::bit_and, {differs(outcome_, outcome::halted),
                                      equals(out_.compute(Op::bit_and, {outcome_, Operand::integer(1)}), 0)});
  }

  void write_monster_guards() {
    const Label after = out_.label();
    for (std::size_t i = 0; i < monster_.states.size(); ++i) {
      if (monster_.states[i].is_final) out_.jump_if(equals(get(builtin::state), static_cast<std::int32_t>(i)), after);
    }
    for (const FunctionId guard : monster_.guards) write_guard(guard, true);
    out_.begin(after);
  }

  /// A crowd's states follow no pattern, so a branch on the state costs more than a few conditions that mostly fail.
  void skip_quiet_state_guards() {
    constexpr std::size_t most_guards = 4;
    std::vector<std::pair<std::int32_t, const Function*>> guards;
    for (std::size_t i = 0; i < monster_.states.size(); ++i) {
      for (const FunctionId guard : monster_.states[i].guards) {
        if (guards.size() == most_guards || !can_speculate(source_, source_.functions[guard])) return;
        guards.emplace_back(i, &source_.functions[guard]);
      }
    }
    Operand any_holds = Operand::boolean(false);
    for (const auto& [state, guard] : guards) {
      const Operand holds = out_.compute(Op::bit_and, {speculate(out_, *guard), equals(get(builtin::state), state)});
      any_holds = out_.compute(Op::bit_or, {any_holds, holds});
    }
    const Label test = out_.label();
    out_.branch(any_holds, test, doze_);
    out_.begin(test);
  }

  void write_guard(FunctionId guard, bool is_the_monsters) {
    const Label next = out_.label();
    call(guard, 0);
    out_.jump_if(equals(outcome_, outcome::finished), next);
    const Operand target = named_state();
    if (is_the_monsters) out_.jump_if(out_.compute(Op::equal, {target, get(builtin::state)}), next);
    if (layout_.can_be_interrupted()) {
      const Operand main_state =
          out_.compute(Op::select, {equals(set_aside(), 0), get(builtin::state), plus(set_aside(), -1)});
      out_.jump_if(out_.compute(Op::bit_and, {is_interrupt(), out_.compute(Op::equal, {target, main_state})}), next);
    }
    out_.jump(change_);
    out_.begin(next);
  }

  /// Goes on only where the body has come to its end.
  void step(const State& state, std::uint64_t frame) {
    call(state.body, frame);
    out_.jump_if(out_.compute(Op::less, {outcome_, Operand::integer(0)}), change_);
    out_.when(differs(outcome_, outcome::finished), [&] {
      set(builtin::sleep, plus(outcome_, -1));
      out_.jump(done_);
    });
  }

  void write_step(const State& state) {
    if (state.interrupts) {
      out_.when(differs(set_aside(), 0), [&] {
        step(state, layout_.interrupting_frame());
        set(builtin::state, plus(set_aside(), -1));
        set(builtin::sleep, word_at(layout_.set_aside_sleep(), "set_aside_sleep"));
        out_.emit({Op::zero, set_aside()});
        out_.jump(doze_);
      });
    }
    const Operand began_earlier = frames_[state.body].waits()
                                      ? differs(word_at(layout_.frame + Frame::resume_offset, "resume"), 0)
                                      : Operand::boolean(false);
    step(state, layout_.frame);
    if (state.is_final) {
      set(builtin::status, Operand::integer(SBL_STOPPED));
      return out_.jump(exit_);
    }
    rewind(layout_.frame, layout_.interruption);
    out_.branch(began_earlier, run_, done_);
  }

  void write_change() {
    out_.jump_if(equals(outcome_, outcome::halted), exit_);
    const Label enter = out_.label();
    if (layout_.can_be_interrupted()) {
      out_.when(is_interrupt(), [&] {
        out_.when(equals(set_aside(), 0), [&] {
          out_.store({set_aside()}, plus(get(builtin::state), 1));
          out_.store({word_at(layout_.set_aside_sleep(), "set_aside_sleep")}, get(builtin::sleep));
        });
        rewind(layout_.interrupting_frame(), layout_.size);
        out_.jump(enter);
      });
      out_.emit({Op::zero, set_aside()});
    }
    rewind(layout_.frame, layout_.interruption);
    out_.begin(enter);
    set(builtin::state, named_state());
    set(builtin::sleep, Operand::integer(0));
    out_.jump(run_);
  }

  const Module& source_;
  Module& flat_;
  const Monster& monster_;
  const MonsterLayout& layout_;
  const std::vector<Frame>& frames_;
  Builder out_;
  Operand work_;
  Operand outcome_ = out_.local({Type::integer, "outcome"});
  /// Counts off a tick of sleep; steps the body; applies an outcome that unwinds; counts the tick; returns.
  Label doze_ = out_.label(), run_ = out_.label(), change_ = out_.label(), done_ = out_.label(), exit_ = out_.label();
};

}  // namespace

void add_scheduler(const Module& source, const Layout& layout, std::size_t index, Module& flat) {
  Monster& monster = flat.monsters[index];
  const auto add = [&](Function function) {
    flat.functions.push_back(std::move(function));
    return static_cast<FunctionId>(flat.functions.size() - 1);
  };
  monster.initialise = add(write_initialise(flat, monster));
  monster.tick = add(TickWriter(source, layout, index, flat).write());
  monster.size = static_cast<std::uint32_t>(layout.monsters[index].size);
}

}  // namespace gfc::ir
