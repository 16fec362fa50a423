#include "debugger/navigator.h"

#include <algorithm>

namespace gfc::debugger {

std::vector<Placement> Navigator::set_breakpoints(const std::vector<Breakpoint>& breakpoints,
                                                  std::span<const DebuggedProgram> programs) {
  count_hits_to(timeline_.here());
  std::vector<Trigger> triggers;
  std::vector<Placement> placements;
  for (const Breakpoint& breakpoint : breakpoints) {
    const auto old = std::ranges::find_if(triggers_, [&](Trigger& each) {
      each.set_id(breakpoint.id);
      return each.breakpoint() == breakpoint;
    });
    triggers.push_back(old != triggers_.end() ? *old
                                              : Trigger(breakpoint, programs, timeline_.moment(), timeline_.here()));
    placements.push_back(triggers.back().placement());
  }
  triggers_ = std::move(triggers);
  return placements;
}

Stop Navigator::move(Direction direction, StepGoal* goal) {
  return direction == Direction::forwards ? move_forwards(goal) : move_backwards(goal);
}

Stop Navigator::move_forwards(StepGoal* goal) {
  count_hits_to(timeline_.here());
  Search search(all_triggers(), goal, Direction::forwards, &on_output_);
  const Timeline::Outcome outcome = timeline_.advance(search, pause_);
  counted_to_ = timeline_.here();
  return search.found() ? search.found()->stop : cut_short(outcome);
}

/// Code runs only forwards, so this searches the stretches between checkpoints, from the latest to the earliest.
Stop Navigator::move_backwards(StepGoal* goal) {
  if (triggers_.empty() && goal == nullptr) return go_to_start();
  for (Position limit = timeline_.here(); limit > timeline_.start();) {
    const Position to = limit.previous();
    limit = timeline_.checkpoint_by(to);
    count_hits_to(limit);
    Search search(all_triggers(), goal, Direction::backwards);
    const std::optional<Position> end = timeline_.review(limit, to, search);
    counted_to_ = to;
    // A jump can pass the place where a replay parts from its recording. What lies just after that cannot be searched.
    if (end && *end < timeline_.here()) return cut_short(timeline_.go_to(*end));
    if (search.found()) {
      timeline_.go_to(search.found()->position);
      return search.found()->stop;
    }
    if (limit > timeline_.start() && pause_ && pause_()) {
      timeline_.go_to(limit);
      return cut_short(Timeline::Outcome::paused);
    }
  }
  return go_to_start();
}

Stop Navigator::go_to_start() {
  timeline_.go_to(timeline_.start());
  return {Stop::Reason::start};
}

Stop Navigator::go_to_tick(std::uint32_t tick) {
  if (tick < timeline_.start().tick) return go_to_start();
  const std::uint32_t last = timeline_.last_tick().value_or(tick);
  const Timeline::Outcome outcome =
      timeline_.go_to(tick > last ? Position{last, Position::after_all} : Position{tick, 0}, pause_);
  return outcome == Timeline::Outcome::arrived ? Stop{Stop::Reason::tick} : cut_short(outcome);
}

void Navigator::alter(Alteration alteration) {
  count_hits_to(timeline_.here());
  timeline_.alter(std::move(alteration));
}

Stop Navigator::cut_short(Timeline::Outcome outcome) const {
  if (outcome == Timeline::Outcome::paused) return {Stop::Reason::pause};
  const std::optional<engine::Session::Divergence>& divergence = timeline_.ending().divergence;
  return {.reason = Stop::Reason::end, .description = divergence ? divergence->message : ""};
}

std::vector<Trigger*> Navigator::all_triggers() {
  std::vector<Trigger*> all;
  all.reserve(triggers_.size());
  for (Trigger& trigger : triggers_) all.push_back(&trigger);
  return all;
}

void Navigator::count_hits_to(Position position) {
  std::vector<Trigger*> counting = all_triggers();
  std::erase_if(counting, [](const Trigger* each) { return !each->counts_hits(); });
  // To take hits off a count, it adds them to the count's negative.
  const auto negate_if_going_back = [&] {
    for (Trigger* trigger : counting) trigger->hits *= position < counted_to_ ? -1 : 1;
  };
  negate_if_going_back();
  Search counter(counting, nullptr, Direction::backwards);
  if (!counting.empty()) timeline_.review(std::min(position, counted_to_), std::max(position, counted_to_), counter);
  negate_if_going_back();
  counted_to_ = position;
}

}  // namespace gfc::debugger
