#include "debugger/step_goal.h"

#include "debugger/stacks.h"

namespace gfc::debugger {

StepGoal::StepGoal(const Moment& moment, ThreadId thread, Step step, Direction direction) : direction_(direction) {
  const Moment::Monster& monster = moment.thread(thread);
  const bool is_over = monster.subject.data->status != SBL_RUNNING && moment.calls().calls_of(thread).empty();
  if (is_over && direction == Direction::forwards) return;
  thread_ = thread;
  is_test_ = monster.subject.kind->is_test;
  step_ = step;
  origin_ = std::move(stack_of(moment, monster).front().calls);
}

std::optional<Stop> StepGoal::see(const Event& event, const View& view) {
  using enum Event::Kind;
  const bool goes_forwards = direction_ == Direction::forwards;
  if (event.kind == step_ends && thread_ && !is_test_) {
    if (has_monster(event.survivors, *thread_)) return std::nullopt;
    return Stop{Stop::Reason::step,
                std::nullopt,
                {},
                goes_forwards ? "the monster is gone" : "the monster is yet to be spawned"};
  }
  if (event.monster.data == nullptr || (thread_ && event.monster.data->id != *thread_)) return std::nullopt;
  const sbl_monster& monster = *event.monster.data;
  if (event.kind == statement && event.mark->kind != ir::Mark::Kind::guard &&
      ends_in(view.calls().calls_of(monster.id)))
    return Stop{Stop::Reason::step, monster.id};
  if (!goes_forwards || !thread_) return std::nullopt;
  if (event.kind == body_begins) origin_.clear();
  // A test's end is that of the whole run.
  if (event.kind != run_ends || monster.status == SBL_RUNNING || is_test_) return std::nullopt;
  return Stop{
      Stop::Reason::step, thread_, {}, formatted("{} has {}", view.name_of(event.monster), engine::status_of(monster))};
}

bool StepGoal::ends_in(std::span<const Activation> calls) const {
  if (step_ == Step::in) return true;
  const Routine* root = calls.front().routine;
  if (origin_.empty() || root != origin_.front().routine) return root->role == Routine::Role::body;
  if (calls.size() + (step_ == Step::out ? 1 : 0) > origin_.size()) return false;
  for (std::size_t i = 1; i < calls.size(); ++i) {
    if (calls[i - 1].at != origin_[i - 1].at) return false;
  }
  return true;
}

}  // namespace gfc::debugger
