#pragma once

#include "debugger/step_goal.h"
#include "debugger/trigger.h"

namespace gfc::debugger {

/// Looks for the place to stop in a stretch of a run: at a breakpoint, or at the end of a step.
class Search final : public Observer {
 public:
  struct Find {
    Position position;
    Stop stop;
  };

  /// Going forwards, it stops at the first, and passes the program's output on. Going backwards, it sees the whole
  /// stretch and keeps the last. The goal and the output may be null.
  Search(std::vector<Trigger*> triggers, StepGoal* goal, Direction direction,
         const std::function<void(const Output&)>* output = nullptr)
      : triggers_(std::move(triggers)), goal_(goal), direction_(direction), output_(output) {}

  void look_afresh(const View& view) override;
  void pass(const Event& event, const View& view) override;
  bool see(const Event& event, Position position, const View& view) override;

  const std::optional<Find>& found() const { return found_; }

 private:
  void say(const Output& output) const;
  void say_what_program_does(const Event& event, Position position, const View& view) const;

  std::vector<Trigger*> triggers_;
  StepGoal* goal_;
  Direction direction_;
  const std::function<void(const Output&)>* output_;
  std::optional<Find> found_;
};

}  // namespace gfc::debugger
