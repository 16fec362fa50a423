#pragma once

#include <gfc/detail/position.h>

#include "matching.h"

namespace gfc::runtime::sbl {

/// Rebuilds the frames of a state's body in another build, so that it waits at the same places with the same values.
class FrameMigration {
 public:
  FrameMigration(const Schema& from, const Schema& to, ValueMap& values) : from_(from), to_(to), values_(values) {}

  /// Writes the frame of `target`, which must be zeroed, and sets its sleep. Gives an empty text if the body can go on.
  /// Otherwise it says why not, and the frame is of no use.
  std::string carry(const std::byte* old, const Activity& activity, std::byte* fresh, Activity& target);
  /// Whether the old body has reached a `defer` that has yet to run.
  bool has_pending_defers(const std::byte* old, const Activity& activity);
  bool is_in_an_extern_action(const std::byte* old, const Activity& activity);

 private:
  /// The time at which the body, or one branch somewhere inside it, next runs.
  struct Clock {
    std::uint32_t parent = absent;
    /// Where a branch's timer lies in the monster.
    std::uint32_t timer = 0;
    std::int32_t sleep = INT32_MAX;
  };

  /// What one of the old calls becomes.
  struct Target {
    std::uint32_t routine = absent, frame = 0, clock = 0;
  };

  /// Where one strand of the new call waits.
  struct Wait {
    std::uint32_t point = absent, clock = 0;
  };

  bool waits_at(const std::byte* old, const Activity& activity,
                const std::function<bool(const Routine&, const Point&)>& is_wanted);

  /// These work on the call that `carry_call` was last given, and give an obstacle as `carry` does.
  std::string carry_call(const Position::Call& call, Target target);
  std::string carry_wait(const Position::Wait& wait);
  std::string carry_idle_branches();
  std::string carry_slot(const Slot& slot);

  /// Makes the point's strand wait there, and the strands around it at their forks. False if one waits elsewhere.
  bool enter(std::uint32_t point);
  std::uint32_t add_clock(std::uint32_t parent, const Strand& branch);
  bool holds(const Slot& new_slot) const;
  const Slot* source_of(const Slot& slot) const;
  std::int32_t rescaled(std::int32_t sleep, const Point& before, const Point& after) const;
  const Routine& old_routine() const { return from_.routines[call_.routine]; }
  const Routine& new_routine() const { return to_.routines[target_.routine]; }

  const Schema &from_, &to_;
  ValueMap& values_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Matching> matchings_;

  const std::byte* old_ = nullptr;
  std::byte* fresh_ = nullptr;
  Position position_;
  /// By old call.
  std::vector<Target> targets_;
  std::vector<Clock> clocks_;

  Position::Call call_{};
  Target target_;
  Matching* matching_ = nullptr;
  /// By strand of the new routine.
  std::vector<Wait> waits_;
  /// The points among those.
  std::vector<std::uint32_t> points_;
};

}  // namespace gfc::runtime::sbl
