#pragma once

#include <map>
#include <random>

#include "languages/film/story/search.h"
#include "languages/film/story/sightings.h"

namespace gfc::film::story {

/// Plays the real film towards what has not been seen yet, where there are too many states to visit them all.
/// It proves goals only by adding to the sightings, so it can miss one but cannot be wrong.
class Scout {
 public:
  /// All three must outlive it.
  Scout(Graph& graph, const runtime::film::Film& film, Sightings& sightings);

  /// Plays the film over and over, taking each choice in turn, until `is_done` or for a number of steps that grows
  /// with the film. That sees most of it at far less cost than a search for each goal.
  void stroll(const std::function<bool()>& is_done);
  /// Tries to bring about a goal, which a viewer can do only from the region. False if the graph proves that none gets
  /// there. It spends the graph's budget, and so does the next.
  bool pursue(const Goal& goal, const Region& region);
  /// Tries the way to the region that has the fewest choices.
  void take_short_cut(const Region& region);

 private:
  /// A real viewer, who is at a choice unless the story cannot go on.
  struct Traveller {
    runtime::film::Viewer viewer;
    RouteId route;
    bool can_choose = false;
    /// The first decider of the last leg that turned away from the goal, and the link that it should have taken.
    std::optional<std::pair<RecordId, std::size_t>> obstacle;
  };

  Traveller set_out(std::uint16_t rating, const Search* guide);
  /// With a choice that is blocked, the story cannot go on.
  Traveller after(const Traveller& traveller, Choice choice, const Search* guide);
  Traveller play_on(RouteId route, const Search* guide);
  /// Gives whether it met an obstacle.
  bool follow(Traveller traveller, const Goal& goal, const Search& guide);
  /// Of the ways on that can still lead to the goal, the one that best prepares the profile for the obstacles.
  std::optional<Traveller> next_of(const Traveller& traveller, const Search& guide, bool may_roam);
  /// How far the profile is from passing all the obstacles. At 0, it passes them.
  std::int64_t shortfall(const runtime::film::Profile& profile) const;

  Graph& graph_;
  const runtime::film::Film& film_;
  Sightings& sightings_;
  runtime::film::Player player_;
  std::size_t steps_ = 0;
  /// By record: the last real viewer to stand at that choice.
  std::vector<std::optional<Traveller>> witnesses_;
  /// For the goal that is being pursued: the link that each decider should take.
  std::map<RecordId, std::size_t> obstacles_;
  /// Seeded, so that every machine gives the same answer.
  std::minstd_rand random_;
};

}  // namespace gfc::film::story
