#pragma once

#include "languages/film/story/faults.h"
#include "languages/film/story/relevance.h"
#include "languages/film/story/scout.h"

namespace gfc::film::story {

/// Settles what it can of a film whose states are too many to visit. The graph proves what no profile can change, and
/// real playthroughs show what some viewer can do.
class Estimator {
 public:
  /// All of these must outlive it.
  Estimator(const runtime::film::Film& film, const Layout& layout, const Relevance& relevance, Sightings& sightings,
            Budget& budget);

  /// `goals` are in the order of the story. Some that are left open may have been seen meanwhile.
  Conclusions estimate(const std::vector<Goal>& goals);
  /// Looks for a playthrough that brings the goal about, or for a shorter one than is known.
  void demonstrate(const Goal& goal);

 private:
  void add_faults(const std::vector<Fault>& faults, Conclusions& conclusions);
  /// Whether a viewer who comes to the goal's record is sure to be able to bring it about.
  bool follows_from_reaching(const Goal& goal) const;
  /// The states from which it could be brought about.
  Region region_for(const Goal& goal);

  const runtime::film::Film& film_;
  const Relevance& relevance_;
  Sightings& sightings_;
  Graph graph_;
  Scout scout_;
  /// By record: the states from which only controllers lead to an end. Empty until it is needed.
  std::vector<Set> ending_at_once_;
};

}  // namespace gfc::film::story
