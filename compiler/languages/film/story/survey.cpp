#include "languages/film/story/survey.h"

#include <algorithm>
#include <map>
#include <utility>

#include "languages/film/settings.h"
#include "languages/film/story/analyst.h"
#include "languages/film/story/endings.h"
#include "languages/film/story/playing.h"

namespace gfc::film {
namespace {

using story::Goal;
using story::NodeId;
using story::StateSpace;

/// `player` has just made the step.
bool finds(const Goal& ending, const runtime::film::Step& step, const runtime::film::Player& player) {
  return step.record == ending.record && step.shows_film &&
         (ending.type == Goal::Type::shown || story::ends_next(player, false));
}

/// The most points, or the least, that a viewer can have at each node. It is the Bellman-Ford algorithm, with the real
/// player for the weights. A cycle that improves on itself shows as a cycle among the nodes' best predecessors.
class PointsSearch {
 public:
  struct Best {
    std::int16_t points = 0;
    NodeId before = StateSpace::nowhere;
    bool is_known = false;
    bool is_unlimited = false;
    bool is_queued = false;
  };

  /// `sign` is 1 for the most, and -1 for the least.
  PointsSearch(story::Analyst& analyst, int sign) : space_(analyst.space()), sign_(sign), best_(space_.nodes().size()) {
    for (std::uint16_t rating = 1; rating <= format::ratings; ++rating)
      improve(analyst.start_of(rating), 0, StateSpace::nowhere);
    for (std::size_t relaxed = 1; !queue_.empty(); ++relaxed) {
      const NodeId node = queue_.front();
      queue_.pop_front();
      best_[node].is_queued = false;
      if (!best_[node].is_unlimited) relax(node);
      if (relaxed % best_.size() == 0 || queue_.empty()) find_cycles();
    }
  }

  const Best& operator[](NodeId node) const { return best_[node]; }

 private:
  void improve(NodeId node, std::int16_t points, NodeId before) {
    Best& best = best_[node];
    if (best.is_unlimited || (best.is_known && sign_ * points <= sign_ * best.points)) return;
    if (!best.is_queued) queue_.push_back(node);
    best = {points, before, true, false, true};
  }

  void relax(NodeId node) {
    for (std::size_t leg = 0; leg < StateSpace::most_legs; ++leg) {
      const NodeId next = space_.nodes()[node].legs[leg];
      if (next >= best_.size()) continue;
      std::int16_t points = 0;
      space_.play_leg(node, leg, best_[node].points, [&](const auto& /*step*/, const runtime::film::Player& player) {
        points = player.viewer().points;
      });
      improve(next, points, node);
    }
  }

  void find_cycles() {
    std::vector<NodeId> walks(best_.size(), StateSpace::nowhere);
    for (NodeId first = 0; first < best_.size(); ++first) {
      NodeId node = first;
      for (; node != StateSpace::nowhere && walks[node] == StateSpace::nowhere; node = best_[node].before)
        walks[node] = first;
      if (node != StateSpace::nowhere && walks[node] == first) spread_unlimited(node);
    }
  }

  void spread_unlimited(NodeId first) {
    for (std::vector<NodeId> pending{first}; !pending.empty();) {
      const NodeId node = pending.back();
      pending.pop_back();
      if (node >= best_.size() || std::exchange(best_[node].is_unlimited, true)) continue;
      std::ranges::copy(space_.nodes()[node].legs, std::back_inserter(pending));
    }
  }

  StateSpace& space_;
  int sign_;
  std::vector<Best> best_;
  std::deque<NodeId> queue_;
};

/// For each node, a bit for each rating at which a viewer can come to it.
std::vector<unsigned> ratings_by_node(story::Analyst& analyst) {
  const std::vector<StateSpace::Node>& nodes = analyst.space().nodes();
  std::vector<unsigned> ratings(nodes.size());
  for (std::uint16_t rating = 1; rating <= format::ratings; ++rating) {
    for (std::vector<NodeId> pending{analyst.start_of(rating)}; !pending.empty();) {
      const NodeId node = pending.back();
      pending.pop_back();
      if (node >= nodes.size() || (ratings[node] >> rating & 1U) != 0) continue;
      ratings[node] |= 1U << rating;
      std::ranges::copy(nodes[node].legs, std::back_inserter(pending));
    }
  }
  return ratings;
}

/// What the legs that pass one place in the story have in common.
struct Tally {
  unsigned ratings = 0;
  /// The least and the most, each times its sign, so that more is further out.
  std::array<int, 2> furthest{INT32_MIN, INT32_MIN};
  static constexpr int unlimited = INT32_MAX;

  std::optional<PointsRange> points() const {
    const auto bound = [](int points, int sign) {
      return points == unlimited ? std::nullopt : std::optional(static_cast<std::int16_t>(sign * points));
    };
    if (ratings == 0) return std::nullopt;
    return PointsRange{bound(furthest[0], -1), bound(furthest[1], 1)};
  }
};

void add_exact_figures(Survey& survey, const std::vector<Goal>& endings, story::Analyst& analyst) {
  const std::vector<unsigned> ratings = ratings_by_node(analyst);
  std::vector<const Goal*> ending_at(analyst.film().playlist.records.size());
  for (const Goal& ending : endings) ending_at[ending.record] = &ending;
  std::map<ComponentId, Tally> tallies;
  Tally at_the_end;
  for (const int sign : {-1, 1}) {
    const PointsSearch search(analyst, sign);
    for (NodeId node = 0; node < ratings.size(); ++node) {
      const auto note = [&](const runtime::film::Step& step, const runtime::film::Player& player) {
        const auto count_in = [&](Tally& tally) {
          tally.ratings |= ratings[node];
          int& furthest = tally.furthest[sign < 0 ? 0 : 1];
          furthest = std::max(furthest, search[node].is_unlimited ? Tally::unlimited : sign * player.viewer().points);
        };
        if (ending_at[step.record] != nullptr && finds(*ending_at[step.record], step, player))
          count_in(tallies[step.record]);
        if (player.record().links.empty()) count_in(at_the_end);
      };
      for (std::size_t leg = 0; leg < StateSpace::most_legs; ++leg)
        analyst.space().play_leg(node, leg, search[node].points, note);
    }
  }
  survey.points = at_the_end.points();
  for (EndingSurvey& ending : survey.endings) {
    const Tally& tally = tallies[ending.film];
    ending.points = tally.points();
    for (std::uint16_t rating = 1; rating <= format::ratings; ++rating) {
      if ((tally.ratings >> rating & 1U) != 0) ending.ratings.push_back(rating);
    }
  }
}

/// The ratings at which these very choices find the ending.
std::vector<std::uint16_t> ratings_of(story::Playthrough playthrough, const Goal& ending,
                                      const runtime::film::Film& film) {
  std::vector<std::uint16_t> ratings;
  for (playthrough.rating = 1; playthrough.rating <= format::ratings; ++playthrough.rating) {
    bool is_found = false;
    replay(film, playthrough, [&](const runtime::film::Step& step, const runtime::film::Player& player) {
      const bool is_waiting_there = ending.type == Goal::Type::shown && player.record().takes_choice();
      is_found = is_found || finds(ending, step, player) || (is_waiting_there && player.viewer().at == ending.record);
    });
    if (is_found) ratings.push_back(playthrough.rating);
  }
  return ratings;
}

}  // namespace

Survey survey_story(const Film& film, const Settings& settings) {
  story::Analyst analyst(film, analysis_budget_in(settings), {});
  Survey survey{analyst.explore_fully()};
  const story::Conclusions conclusions = analyst.conclude();
  const std::vector<Goal> endings = story::endings_in(analyst.endings(), conclusions);
  for (const Goal& goal : endings) {
    EndingSurvey& ending = survey.endings.emplace_back(EndingSurvey{goal.record});
    const bool is_ruled_out =
        conclusions.impossible.contains(goal) || conclusions.impossible.contains({Goal::Type::reached, goal.record});
    if (!is_ruled_out) ending.playthrough = analyst.demonstrate(goal);
    if (ending.playthrough || is_ruled_out || survey.is_exact) ending.is_reachable = ending.playthrough.has_value();
    if (ending.playthrough && !survey.is_exact) ending.ratings = ratings_of(*ending.playthrough, goal, analyst.film());
  }
  if (survey.is_exact) add_exact_figures(survey, endings, analyst);
  return survey;
}

}  // namespace gfc::film
