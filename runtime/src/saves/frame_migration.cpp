#include "frame_migration.h"

#include <algorithm>

namespace gfc::runtime::sbl {
namespace {

std::string lost_wait(const Routine& routine, std::string_view obstacle) {
  return "its wait in `" + routine.name + "` " + std::string(obstacle);
}

std::string changed_branches(const Routine& routine) {
  return "the branches around its wait in `" + routine.name + "` have changed";
}

bool has_grown(const ValueType& before, const ValueType& after) {
  return !std::ranges::equal(before.lengths, after.lengths, std::greater_equal());
}

}  // namespace

std::string FrameMigration::carry(const std::byte* old, const Activity& activity, std::byte* fresh, Activity& target) {
  if (!position_.read(from_, old, activity)) return "the place where it waited is damaged";
  if (position_.calls().empty()) return "";
  old_ = old;
  fresh_ = fresh;
  clocks_.assign(1, {});
  targets_.assign(position_.calls().size(), {});
  targets_.front() = {to_.states[target.state].routine, target.frame};
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    if (std::string obstacle = carry_call(position_.calls()[i], targets_[i]); !obstacle.empty()) return obstacle;
  }
  // A fork is due when its soonest branch is, and each branch's timer counts from then.
  for (std::size_t i = clocks_.size(); i-- > 1;) {
    std::int32_t& fork = clocks_[clocks_[i].parent].sleep;
    fork = std::min(fork, clocks_[i].sleep);
  }
  for (const Clock& clock : std::span(clocks_).subspan(1))
    poke(fresh + clock.timer, clock.sleep - clocks_[clock.parent].sleep);
  target.sleep = clocks_.front().sleep;
  return "";
}

bool FrameMigration::waits_at(const std::byte* old, const Activity& activity,
                              const std::function<bool(const Routine&, const Point&)>& is_wanted) {
  return position_.read(from_, old, activity) &&
         std::ranges::any_of(position_.calls(), [&](const Position::Call& call) {
           const Routine& routine = from_.routines[call.routine];
           return std::ranges::any_of(position_.waits_in(call), [&](const Position::Wait& wait) {
             return wait.point != absent && is_wanted(routine, routine.points[wait.point]);
           });
         });
}

bool FrameMigration::has_pending_defers(const std::byte* old, const Activity& activity) {
  return waits_at(old, activity, [](const Routine& routine, const Point& point) {
    return !SourceTree(routine.nodes).defers_pending_at(point.node).empty();
  });
}

bool FrameMigration::is_in_an_extern_action(const std::byte* old, const Activity& activity) {
  return waits_at(old, activity,
                  [](const Routine& /*routine*/, const Point& point) { return point.kind == Point::Kind::poll; });
}

std::string FrameMigration::carry_call(const Position::Call& call, Target target) {
  call_ = call;
  target_ = target;
  if (target.routine == absent) return lost_wait(old_routine(), "is gone");
  matching_ = &matchings_.try_emplace({call.routine, target.routine}, old_routine(), new_routine()).first->second;
  waits_.assign(new_routine().strands.size(), {});
  points_.clear();
  std::string obstacle;
  for (const Position::Wait& wait : position_.waits_in(call)) {
    if (obstacle.empty() && wait.point != absent && !old_routine().points[wait.point].is_fork())
      obstacle = carry_wait(wait);
  }
  if (obstacle.empty()) obstacle = carry_idle_branches();
  for (const Slot& slot : new_routine().slots) {
    if (obstacle.empty() && holds(slot)) obstacle = carry_slot(slot);
  }
  return obstacle;
}

std::string FrameMigration::carry_wait(const Position::Wait& wait) {
  const Matching::Verdict& verdict = matching_->find(wait.point);
  if (verdict.point == absent) return lost_wait(old_routine(), verdict.obstacle);
  if (!enter(verdict.point)) return changed_branches(old_routine());
  const Point &before = old_routine().points[wait.point], &after = new_routine().points[verdict.point];
  const std::uint32_t clock = waits_[after.strand].clock;
  if (after.kind == Point::Kind::call) {
    targets_[wait.callee] = {after.callee, target_.frame + after.offset, clock};
  } else if (after.kind == Point::Kind::poll) {
    poke(fresh_ + target_.frame + after.offset, peek<sbl_call>(old_ + call_.frame + before.offset));
    clocks_[clock].sleep = 0;
  } else {
    clocks_[clock].sleep = rescaled(wait.sleep, before, after);
  }
  return "";
}

bool FrameMigration::enter(std::uint32_t point) {
  const Routine& routine = new_routine();
  const std::uint32_t index = routine.points[point].strand;
  const Strand& strand = routine.strands[index];
  if (waits_[index].point != absent) return waits_[index].point == point && routine.points[point].is_fork();
  if (strand.fork != absent && !enter(strand.fork)) return false;
  waits_[index] = {point, strand.fork == absent ? target_.clock
                                                : add_clock(waits_[routine.points[strand.fork].strand].clock, strand)};
  points_.push_back(point);
  poke(fresh_ + target_.frame + strand.offset, routine.points[point].number);
  return true;
}

std::uint32_t FrameMigration::add_clock(std::uint32_t parent, const Strand& branch) {
  clocks_.push_back({parent, target_.frame + branch.offset + Strand::timer_offset});
  return static_cast<std::uint32_t>(clocks_.size() - 1);
}

/// A branch that had finished stays so, and one that is wholly new starts in the next tick.
std::string FrameMigration::carry_idle_branches() {
  const Routine& routine = new_routine();
  const std::span<const Position::Wait> old_waits = position_.waits_in(call_);
  const auto node_of = [&](const Position::Wait& wait) { return old_routine().strands[wait.strand].node; };
  std::ptrdiff_t still_finished = 0;
  bool has_new_branch = false;
  for (const std::uint32_t point : points_) {
    const Point& fork = routine.points[point];
    for (const std::uint32_t index : fork.branches) {
      if (waits_[index].point != absent) continue;
      const Strand& branch = routine.strands[index];
      const auto was = std::ranges::find(old_waits, matching_->after().partners[branch.node], node_of);
      const bool is_new = was == old_waits.end();
      if (is_new ? has_shared_code(matching_->after(), branch.node) : was->point != absent)
        return changed_branches(old_routine());
      has_new_branch = has_new_branch || is_new;
      if (is_new || was->sleep != Strand::finished) {
        clocks_[add_clock(waits_[fork.strand].clock, branch)].sleep = 0;
      } else if (fork.kind == Point::Kind::together) {
        poke(fresh_ + target_.frame + branch.offset + Strand::timer_offset, Strand::finished);
        ++still_finished;
      }
    }
  }
  // What a finished branch did must not be done again elsewhere, nor by a new branch that may be the same one
  // rewritten.
  const auto must_stay_finished = [&](const Position::Wait& wait) {
    return wait.sleep == Strand::finished && (has_new_branch || has_shared_code(matching_->before(), node_of(wait)));
  };
  const bool is_sound = !points_.empty() && std::ranges::count_if(old_waits, must_stay_finished) == still_finished;
  return is_sound ? "" : changed_branches(old_routine());
}

bool FrameMigration::holds(const Slot& new_slot) const {
  return std::ranges::any_of(points_, [&](std::uint32_t point) { return new_slot.is_live_at(point); });
}

/// A named slot is found by its name. Any other, and one that has been renamed, is found by how it is computed.
const Slot* FrameMigration::source_of(const Slot& slot) const {
  const auto is_name_taken = [&](const Slot& old) {
    return !old.name.empty() && std::ranges::count(new_routine().slots, old.name, &Slot::name) != 0;
  };
  const Slot *namesake = nullptr, *alike = nullptr;
  std::size_t namesakes = 0;
  for (const Slot& old : old_routine().slots) {
    if (!position_.holds(call_, old)) continue;
    const std::uint32_t node = matching_->before().partners[old.node];
    if (!slot.name.empty() && old.name == slot.name) {
      if (node == slot.node) return &old;
      // One whose declaration is still there is another variable, which this one hides.
      if (node == absent) namesake = &old, ++namesakes;
    } else if (node == slot.node && old.key == slot.key && !is_name_taken(old)) {
      alike = &old;
    }
  }
  return namesakes == 1 ? namesake : alike;
}

std::string FrameMigration::carry_slot(const Slot& slot) {
  const auto obstacle = [&](std::string_view problem) {
    return (slot.name.empty() ? "a value that it holds" : '`' + slot.name + '`') + " in `" + new_routine().name + "` " +
           std::string(problem);
  };
  std::byte* place = fresh_ + target_.frame + slot.offset;
  const Slot* source = source_of(slot);
  if (source == nullptr) {
    // A variable that was there, and that nothing read after the wait, may have been assigned since it was declared.
    if (!slot.has_initial || matching_->after().partners[slot.node] != absent) return obstacle("is not in the save");
    if (slot.initial != 0) slot.type.kind == SBL_BOOL ? poke(place, true) : poke(place, slot.initial);
    return "";
  }
  const bool has_gaps = has_grown(source->type, slot.type) && !slot.has_initial;
  if (has_gaps ||
      !values_.carry(source->type, old_ + call_.frame + source->offset, slot.type, place, ValueMap::Place::blank))
    return obstacle("does not fit its new type");
  if (!slot.type.is_int()) return "";
  const auto value = peek<std::int32_t>(place);
  if (value >= slot.least && value <= slot.most && !slot.index_use.has_lost(value, source->index_use)) return "";
  return obstacle("is " + std::to_string(value) + ", which is now out of range");
}

/// Keeps the time that is left, unless the wait is written in ticks and so has not changed with their rate.
std::int32_t FrameMigration::rescaled(std::int32_t sleep, const Point& before, const Point& after) const {
  if (from_.tick_rate == to_.tick_rate || (before.ticks != absent && before.ticks == after.ticks)) return sleep;
  const std::uint64_t ticks =
      ((static_cast<std::uint64_t>(sleep) + 1) * to_.tick_rate + from_.tick_rate / 2) / from_.tick_rate;
  return static_cast<std::int32_t>(std::clamp<std::uint64_t>(ticks, 1, INT32_MAX) - 1);
}

}  // namespace gfc::runtime::sbl
