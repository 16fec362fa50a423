#pragma once

#include <functional>
#include <memory>

#include "core/diagnostics.h"
#include "debugger/inspection.h"

namespace gfc::engine {
struct Scenario;
}
namespace gfc::sba {
struct Script;
}

namespace gfc::debugger {

enum class Direction { forwards, backwards };

/// Each ends at a statement of one thread, while the whole world runs.
enum class Step {
  /// To the next statement, even inside a call, a handler or a guard that fires.
  in,
  /// Past calls, handlers and guards. Over a `wait`, it runs until the monster goes on.
  over,
  /// The same, and past the rest of the innermost call too.
  out,
};

/// Why the debugger has come to rest.
struct Stop {
  enum class Reason {
    step,
    line_breakpoint,
    state_breakpoint,
    data_breakpoint,
    trap,
    failed_expect,
    pause,
    /// It has gone to the tick that was asked for.
    tick,
    /// There is nothing earlier, or nothing later. If a replay has parted from its recording, the description says so.
    start,
    end,
  };

  Reason reason;
  /// The thread that it concerns. Absent between two ticks.
  std::optional<ThreadId> thread;
  /// The ids of those that were hit.
  std::vector<std::uint32_t> breakpoints;
  /// Such as "Grunt 2 changed slots of Captain 0 from 2 to 1". It may be empty.
  std::string description;
};

/// What the program says as it runs forwards. Going backwards or to a tick says nothing.
struct Output {
  /// A `failure` is a trap or a failed `expect`.
  enum class Kind { print, log_message, failure };

  Kind kind;
  std::uint32_t tick;
  /// The name of the thread that it comes from.
  std::string who;
  /// It may have no file.
  Span place;
  /// Without a line end.
  std::string text;
};

/// Runs monsters or scripts forwards and backwards, and shows them at any statement. It knows no protocol.
///
/// It starts between two ticks, before the first. It is for one thread at a time, and its callbacks are called on that
/// thread, from inside the functions that move. Whatever takes an id or a text throws Refusal if that is no good.
class Debugger {
 public:
  /// For a run, a test or a recording. What the scenario needs must outlive it, and must have no errors.
  explicit Debugger(const engine::Scenario& scenario);
  /// For scripts, played by characters with the default traits. They must outlive it. The patient may be null.
  Debugger(const sba::Script& actor, const sba::Script* patient, std::uint32_t seed);
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;
  ~Debugger();

  std::function<void(const Output&)> on_output;
  /// It is asked after each tick of a move. If it gives true, the move ends with `Stop::Reason::pause`.
  std::function<bool()> should_pause;

  /// The files that have code.
  std::vector<const SourceFile*> sources() const;
  /// The start of each statement of a file that can take a breakpoint, in order.
  std::vector<Span> breakpoint_places(const Path& file) const;
  /// Replaces all the breakpoints, of every kind, and gives a placement for each. One that was there before, with the
  /// same members but for its id, keeps its count of hits.
  std::vector<Placement> set_breakpoints(const std::vector<Breakpoint>& breakpoints);

  /// Runs to the next breakpoint in that direction.
  Stop resume(Direction direction = Direction::forwards);
  /// A breakpoint on the way ends the step, and so does the thread's own end.
  Stop step(ThreadId thread, Step step, Direction direction = Direction::forwards);
  /// Goes to the moment before that tick runs, past all breakpoints. A tick out of range gives the start or the end.
  Stop go_to_tick(std::uint32_t tick);
  /// Goes to the first statement that any thread runs, for a launch that stops on entry.
  Stop step_to_entry();

  /// The tick that is under way, or that is about to run.
  std::uint32_t tick() const;
  std::uint32_t first_tick() const;
  /// What `tick` is at the end. Absent while that is not known, as for a test that has yet to get there.
  std::optional<std::uint32_t> last_tick() const;
  bool is_recording() const;
  /// At the end: why a test has failed, or else each trap. Elsewhere, empty.
  std::vector<Diagnostic> failures() const;

  /// In the order of their ids, but with a test first.
  std::vector<Thread> threads() const;
  /// It is never empty. A monster that is in none of its code has one frame, for its state.
  std::vector<StackFrame> stack(ThreadId thread) const;
  /// The variables of a scope, or the parts of a variable: at most `count`, from the one at `first`.
  std::vector<Variable> variables(const VariableId& parent, std::uint32_t first = 0,
                                  std::uint32_t count = UINT32_MAX) const;
  /// For SBL that has no effects. Without a frame, it sees what the first thread's innermost frame does.
  Variable evaluate(std::optional<FrameId> frame, std::string_view expression) const;
  /// Gives the variable or the part of this name the value of an expression. The program's future changes with it, and
  /// stepping back to before this moment and on again meets the same change. It is refused in a recording.
  Variable set_variable(const VariableId& parent, std::string_view name, std::string_view expression);
  /// For the variable or the part of this name. It is refused for a local.
  Watchable watchable(const VariableId& parent, std::string_view name) const;
  /// The same for a path such as `slots`, `captain.slots` or `route[2].x`.
  Watchable watchable(std::optional<FrameId> frame, std::string_view path) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gfc::debugger
