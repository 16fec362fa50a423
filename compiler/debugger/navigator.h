#pragma once

#include "debugger/search.h"
#include "debugger/timeline.h"

namespace gfc::debugger {

/// Moves along a timeline, in either direction, to breakpoints and to the ends of steps.
class Navigator {
 public:
  /// The two callbacks are those of Debugger. They and the timeline must outlive it.
  Navigator(Timeline& timeline, const std::function<void(const Output&)>& on_output, const Timeline::Pause& pause)
      : timeline_(timeline), on_output_(on_output), pause_(pause), counted_to_(timeline.here()) {}

  std::vector<Placement> set_breakpoints(const std::vector<Breakpoint>& breakpoints,
                                         std::span<const DebuggedProgram> programs);
  /// The goal may be null.
  Stop move(Direction direction, StepGoal* goal);
  Stop go_to_tick(std::uint32_t tick);
  void alter(Alteration alteration);

 private:
  Stop move_forwards(StepGoal* goal);
  Stop move_backwards(StepGoal* goal);
  Stop go_to_start();
  /// For a move that has ended short of what it was looking for.
  Stop cut_short(Timeline::Outcome outcome) const;
  std::vector<Trigger*> all_triggers();
  /// Brings the counts of hits to what they are at that position.
  void count_hits_to(Position position);

  Timeline& timeline_;
  const std::function<void(const Output&)>& on_output_;
  const Timeline::Pause& pause_;
  std::vector<Trigger> triggers_;
  /// Where the triggers' counts hold. Going to a tick leaves them behind until they are needed.
  Position counted_to_;
};

}  // namespace gfc::debugger
