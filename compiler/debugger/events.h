#pragma once

#include "debugger/position.h"
#include "debugger/view.h"

namespace gfc::debugger {

/// Something in a run at which the debugger can stop. Each has a position of its own, whoever is watching.
struct Event {
  enum class Kind {
    /// It is about to run. A guard's test is one too.
    statement,
    /// A state's body starts, or starts over.
    body_begins,
    state_entered,
    /// The monster has assigned to a variable: its own, or another's.
    assigned,
    /// The host has had control, and may have changed variables. The monster, if there is one, had called it.
    host_has_run,
    print,
    trap,
    failed_expect,
    run_ends,
    /// The last of each step.
    step_ends,
  };

  Kind kind;
  /// It may have no data.
  Subject monster;
  /// For a statement.
  const ir::Mark* mark = nullptr;
  /// For a print, a trap and a failed `expect`.
  Span place;
  std::string_view text;
  /// For a print: the name of the monster, which code that a reload has replaced gives in no other way.
  std::string_view who;
  /// For the end of a step: the world's monsters, in id order.
  std::span<const engine::Session::Monster> survivors;
};

/// Watches a stretch of a run.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Before each step, and after the user's change to a variable.
  virtual void look_afresh(const View& view) = 0;
  /// For an event of the first step that lies before the stretch.
  virtual void pass(const Event& event, const View& view) = 0;
  /// Gives true to stop there.
  virtual bool see(const Event& event, Position position, const View& view) = 0;
};

}  // namespace gfc::debugger
