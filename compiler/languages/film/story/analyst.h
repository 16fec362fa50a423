#pragma once

#include <stop_token>

#include "languages/film/emit/binaries.h"
#include "languages/film/story/estimate.h"
#include "languages/film/story/state_space.h"

namespace gfc::film::story {

/// Finds what viewers can and cannot do in one film, which must have no errors of form.
///
/// It visits the real player's states, which settles everything. If they do not run out soon, it tries the Estimator,
/// and only if that leaves something open does it spend the rest of its budget on more states.
class Analyst {
 public:
  /// The budget is in steps, and each of the two methods gets that many.
  Analyst(const Film& film, std::size_t budget, const std::stop_token& cancellation);

  /// These two visit states for a few milliseconds, or for the whole budget, and give whether those were all.
  bool explore_briefly();
  bool explore_fully();
  Conclusions conclude();
  /// What the Estimator alone can tell, which is one of the steps of `conclude`.
  Conclusions estimate();
  /// After `conclude`: a playthrough that brings the goal about, if one can be found.
  std::optional<Playthrough> demonstrate(const Goal& goal);

  const runtime::film::Film& film() const { return binaries_.film(); }
  const EndingMarks& endings() const { return sightings_.endings(); }
  StateSpace& space() { return space_; }
  /// The node at which a viewer starts.
  NodeId start_of(std::uint16_t rating) const { return starts_[rating - 1]; }

 private:
  bool explore(std::size_t most_steps);
  /// Those that a writer should hear of if they are impossible, and the skipping of endings. In the story's order.
  std::vector<Goal> goals() const;
  void drop_seen(std::set<Goal>& goals) const;
  void add_explored_faults(Conclusions& conclusions);
  std::optional<Playthrough> playthrough_of(const Goal& goal) const;

  std::stop_token cancellation_;
  Binaries binaries_;
  Layout layout_;
  Relevance relevance_;
  Sightings sightings_;
  StateSpace space_;
  std::array<NodeId, runtime::film_format::ratings> starts_{};
  std::size_t most_steps_;
  Budget budget_;
  std::optional<Estimator> estimator_;
};

}  // namespace gfc::film::story
