#pragma once

#include <algorithm>
#include <cstddef>
#include <stop_token>
#include <utility>

namespace gfc {

/// Bounds an analysis by its steps and not by time, so that every machine gives the same answer.
class Budget {
 public:
  Budget(std::size_t steps, std::stop_token cancellation) : limit_(steps), cancellation_(std::move(cancellation)) {}

  /// Only for work within `attempt`, which it ends once the steps run out.
  void spend(std::size_t steps = 1) {
    spent_ += steps;
    if (spent_ > limit_ || cancellation_.stop_requested()) throw Exhausted();
  }

  /// Only outside `attempt`.
  void grant(std::size_t steps) { limit_ = std::max(limit_, spent_) + steps; }

  /// Whether `work` finished. It gets one share of what is left, so that one hard question does not starve the others.
  template <typename Work>
  bool attempt(const Work& work, std::size_t shares = 2) {
    return attempt_within(left() / shares, work);
  }

  /// The same, with no more than these steps.
  template <typename Work>
  bool attempt_within(std::size_t steps, const Work& work) {
    const std::size_t outer_limit = std::exchange(limit_, limit_ - left() + std::min(steps, left()));
    bool has_finished = true;
    try {
      work();
    } catch (const Exhausted&) {
      has_finished = false;
    }
    limit_ = outer_limit;
    return has_finished;
  }

 private:
  struct Exhausted {};

  std::size_t left() const { return limit_ - std::min(spent_, limit_); }

  std::size_t spent_ = 0;
  std::size_t limit_;
  std::stop_token cancellation_;
};

}  // namespace gfc
