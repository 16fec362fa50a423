#pragma once

#include "languages/film/story/conclusions.h"

namespace gfc::film::story {

using RouteId = std::uint32_t;

/// The choices of many playthroughs, as a tree, so that one more choice costs one entry.
class Routes {
 public:
  RouteId begin(std::uint16_t rating) { return add({0, 0, rating, Choice::none}); }
  RouteId extend(RouteId route, RecordId at, Choice choice) {
    return add({route, choices(route) + 1, static_cast<std::uint16_t>(at), choice});
  }

  std::uint32_t choices(RouteId route) const { return entries_[route].choices; }
  Playthrough playthrough(RouteId route) const;

 private:
  struct Entry {
    RouteId before;
    std::uint32_t choices;
    /// The record that takes the choice, or for a beginning the rating.
    std::uint16_t place;
    Choice choice;
  };

  RouteId add(const Entry& entry) {
    entries_.push_back(entry);
    return static_cast<RouteId>(entries_.size() - 1);
  }

  std::vector<Entry> entries_;
};

/// Which of a film's records may end it. Both are by record.
struct EndingMarks {
  /// It has an `ENDING` line.
  std::vector<bool> is_marked;
  /// It is a film from which only controllers lead to an end.
  std::vector<bool> may_be_last;
};

/// Whether the story ends before the player comes to another film. Skipped shots count as films only if asked for.
bool ends_next(runtime::film::Player player, bool counts_skipped_shots);

/// What the real player has been seen to do, each with the shortest route on which it was seen.
class Sightings {
 public:
  Sightings(const runtime::film::Film& film, EndingMarks endings);

  Routes& routes() { return routes_; }
  const Routes& routes() const { return routes_; }
  const EndingMarks& endings() const { return endings_; }

  /// `player` has just made the step.
  void note(const runtime::film::Step& step, const runtime::film::Player& player, RouteId route);
  std::optional<RouteId> route_to(const Goal& goal) const;

 private:
  std::size_t index_of(const Goal& goal) const {
    return first_indices_[goal.record] + static_cast<std::size_t>(goal.type) + goal.track;
  }
  bool is_news(const Goal& goal, RouteId route) const { return routes_.choices(route) < seen_[index_of(goal)].choices; }
  void see(const Goal& goal, RouteId route) {
    if (is_news(goal, route)) seen_[index_of(goal)] = {route, routes_.choices(route)};
  }

  struct Seen {
    RouteId route = 0;
    std::uint32_t choices = UINT32_MAX;
  };

  Routes routes_;
  EndingMarks endings_;
  /// By record: where its goals start in `seen_`.
  std::vector<std::size_t> first_indices_;
  std::vector<Seen> seen_;
};

}  // namespace gfc::film::story
