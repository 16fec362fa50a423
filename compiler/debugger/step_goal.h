#pragma once

#include "debugger/debugger.h"
#include "debugger/events.h"
#include "debugger/moment.h"

namespace gfc::debugger {

/// Tells the events at which a step may end. Going forwards it ends at the first, and going backwards at the last.
class StepGoal {
 public:
  /// For the next statement of any thread.
  StepGoal() = default;
  /// From the thread's innermost frame. Throws Refusal if there is no such thread.
  StepGoal(const Moment& moment, ThreadId thread, Step step, Direction direction);

  std::optional<Stop> see(const Event& event, const View& view);

 private:
  bool ends_in(std::span<const Activation> calls) const;

  /// Absent for any.
  std::optional<ThreadId> thread_;
  bool is_test_ = false;
  Step step_ = Step::in;
  Direction direction_ = Direction::forwards;
  /// The calls that it starts in, from the outermost. None once the body has started over.
  std::vector<Activation> origin_;
};

}  // namespace gfc::debugger
