#pragma once

#include <list>
#include <memory>

#include "languages/sbl/typed/program.h"
#include "reference/task.h"
#include "reference/value.h"

namespace gfc::test::reference {

/// How a statement ended.
enum class Flow { onward, break_, continue_, return_ };

/// One run of a function, a state's body, a guard or a handler.
struct Frame {
  /// Null for a guard or a variable's first value.
  const sbl::Callable* callable = nullptr;
  /// Those of the state that it is part of.
  Values state_arguments;
  /// By their slots.
  std::map<std::uint32_t, Value> locals;
  Value result;
};

/// A line of execution, with the calls that it is in: a body, a guard, a handler, or a branch of a `race` or a
/// `together`. It holds all that must be dealt with if it is paused or abandoned.
struct Strand {
  struct Deferred {
    const sbl::typed::Block* body;
    std::shared_ptr<Frame> frame;
  };
  struct ExternCall {
    const sbl::syntax::Function* declaration;
    sbl_call record{};
  };
  struct Listener {
    std::string_view event;
    std::optional<Values> heard;
  };
  /// Awaiting it ends the strand's step.
  struct NextTick : std::suspend_always {
    void await_suspend(std::coroutine_handle<> waiting) const { strand.next = waiting; }

    Strand& strand;
  };

  void start(Task<Flow> task) {
    root = std::move(task);
    next = root.start();
  }
  /// Runs it until it waits, and gives whether it has ended instead.
  bool step() {
    has_run = true;
    next.resume();
    if (!root.await_ready()) return false;
    root.await_resume();
    return true;
  }
  NextTick next_tick() { return {{}, *this}; }
  /// Calls `visit` on it and on all the branches below it, in written order.
  void for_each(const auto& visit) {
    visit(*this);
    for (Strand& branch : branches) branch.for_each(visit);
  }

  Task<Flow> root;
  std::coroutine_handle<> next;
  bool has_run = false;
  /// In the order in which they were reached.
  std::vector<Deferred> deferred;
  /// What it is waiting for, if that is more than time.
  std::list<Strand> branches;
  std::optional<ExternCall> call;
  std::optional<Listener> listener;
};

/// What a `goto`, an `interrupt` and a `stop` throw. It runs no `defer`: those stay in their strands.
struct Departure : std::exception {
  enum class Kind { goto_, interrupt, stop };

  explicit Departure(Kind its_kind, std::uint32_t its_state = 0, Values its_arguments = {})
      : kind(its_kind), state(its_state), arguments(std::move(its_arguments)) {}

  Kind kind;
  std::uint32_t state;
  Values arguments;
};

}  // namespace gfc::test::reference
