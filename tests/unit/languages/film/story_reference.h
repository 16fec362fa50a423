#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <random>
#include <ranges>

#include "languages/film/story/conclusions.h"
#include "support/films.h"
#include "support/format.h"

/// Seeded random films, and what is true of them, by a plain search of the real player that shares nothing with story
/// analysis: it takes one record at a time, and keeps every viewer whole.
namespace gfc::test {

class RandomStory {
 public:
  /// Without a profile it has no switches, burns or skipping. Its scores are so large that they soon reach their
  /// limits, which keeps the states few however the cycles add to them.
  RandomStory(unsigned seed, bool uses_profile) : random_(seed), size_(3 + below(10)), marks_endings_(below(3) == 0) {
    const std::vector<std::pair<std::string, int>> kinds{
        {"SHOT", 1},  {"SHOT", 1},  {"SHOT", 1},  {"LOOP", 3},   {"LOOP", 3},    {"HYPER", 2}, {"COUNT", 1},
        {"COUNT", 2}, {"COUNT", 4}, {"RELAY", 2}, {"CENSOR", 4}, {"LEADOUT", 1}, {"BURN", 2},  {"BURN", 4},
        {"SKIP", 1},  {"SKIP", 1},  {"SKIP", 1},  {"SWITCH", 2}, {"SWITCH", 3}};
    constexpr int kinds_without_profile = 12;
    // Skipping needs a lead-in that is entered again, which chance alone seldom gives.
    has_hub_ = uses_profile && below(2) == 0;
    if (has_hub_) add(0, "SKIP", 1);
    const bool counts_visits = has_hub_ && size_ > 4 && below(2) == 0;
    if (counts_visits) {
      text_ += record("P1", "COUNT", {"P2", "P2", "P3", formatted("P{}", below(size_))});
      add(2, "HYPER", 2);
      add(3, "SHOT", 1);
    }
    for (int id = counts_visits ? 4 : has_hub_ ? 1 : 0; id + 1 < size_; ++id) {
      const auto& [kind, links] = kinds[below(uses_profile ? static_cast<int>(kinds.size()) : kinds_without_profile)];
      add(id, kind, links);
    }
    add(size_ - 1, "COUNT", 1 + below(2));
  }

  const std::string& text() const { return text_; }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }

  void add(int id, const std::string& kind, int link_count) {
    std::vector<std::string> links;
    std::string rest = kind == "RELAY" ? formatted("DATA P{}\n", size_ - 1) : "";
    const int profiles = kind == "SWITCH" ? link_count : kind == "BURN" ? link_count - below(2) : 0;
    for (int link = 0; link < link_count; ++link) {
      const int next = kind == "SKIP" || below(2) == 0 ? (id + 1) % size_
                       : has_hub_ && below(2) == 0     ? 0
                                                       : below(size_);
      links.push_back(kind == "CENSOR" && below(6) == 0 ? "<nc>" : below(7) == 0 ? "END" : formatted("P{}", next));
    }
    for (int profile = 0; profile < profiles; ++profile)
      rest += formatted("DATA {} {} 1 0 0\n", 12'000 * (below(5) - 2), 12'000 * below(2));
    const bool is_film = kind == "SHOT" || kind == "LOOP" || kind == "HYPER" || kind == "SKIP" || kind == "LEADOUT";
    for (int track = is_film ? below(3) : 0; track > 0; --track) {
      rest += formatted("TRACK 0 1 \"\" \"\" {} {} 0 0 0 {}\n", 16'384 * (below(3) - 1), below(3) == 0 ? 16'384 : 0,
                        below(2) * (below(5) - 2));
    }
    if (is_film && marks_endings_ && below(3) == 0) rest += "ENDING\n";
    text_ += record(formatted("P{}", id), kind, links, rest);
  }

  std::mt19937 random_;
  int size_;
  bool marks_endings_;
  bool has_hub_ = false;
  std::string text_;
};

class StoryTruth {
 public:
  using Viewer = runtime::film::Viewer;
  using Goal = film::story::Goal;

  struct Edge {
    std::size_t to;
    runtime::film::Step step;
    int points;
  };

  struct State {
    /// With no points.
    Viewer viewer;
    int choices;
    std::vector<Edge> edges;
    bool is_end = false;
    bool is_hole = false;
    /// No film is ever shown again, and the story does not stop.
    bool hangs = false;
    /// It can come to no end, no hole, and no state that hangs.
    bool is_doomed = false;
    bool cannot_end = false;
  };

  StoryTruth(const runtime::film::Film& film, const std::vector<bool>& is_marked) : film_(film) {
    explore();
    mark(&State::hangs, [&](const State& state) {
      return std::ranges::any_of(state.edges,
                                 [&](const Edge& edge) { return !edge.step.shows_film && states[edge.to].hangs; });
    });
    mark(&State::is_doomed, [&](const State& state) {
      return !state.is_end && !state.is_hole && !state.hangs &&
             std::ranges::all_of(state.edges, [&](const Edge& edge) { return states[edge.to].is_doomed; });
    });
    mark(&State::cannot_end, [&](const State& state) {
      return !state.is_end &&
             std::ranges::all_of(state.edges, [&](const Edge& edge) { return states[edge.to].cannot_end; });
    });
    for (std::size_t index = 0; index < states.size(); ++index) note_goals(index, is_marked);
  }

  const State& state_of(Viewer viewer) const {
    viewer.points = 0;
    return states[indices_.at(viewer)];
  }

  /// The most points that a viewer can have in each state, or with a sign of -1 the least. Nothing where there is no
  /// limit, which shows as a value that still grows after as many rounds as there are states.
  std::vector<std::optional<int>> furthest_points(int sign) const {
    constexpr int unknown = INT32_MIN, unlimited = INT32_MAX;
    std::vector<int> best(states.size(), unknown);
    for (std::size_t index = 0; index < states.size(); ++index) {
      if (states[index].viewer.at == runtime::film::start) best[index] = 0;
    }
    for (std::size_t round = 0, changes = 1; std::exchange(changes, 0) != 0; ++round) {
      for (std::size_t index = 0; index < states.size(); ++index) {
        for (const Edge& edge : states[index].edges) {
          const int points =
              best[index] == unknown || best[index] == unlimited ? best[index] : best[index] + sign * edge.points;
          if (points <= best[edge.to]) continue;
          best[edge.to] = round > states.size() ? unlimited : points;
          ++changes;
        }
      }
    }
    std::vector<std::optional<int>> points;
    points.reserve(best.size());
    for (const int each : best) points.push_back(each == unlimited ? std::nullopt : std::optional(sign * each));
    return points;
  }

  std::vector<State> states;
  /// For each goal that a viewer can bring about: the fewest choices, and the states just after it.
  std::map<Goal, int> least_choices;
  std::map<Goal, std::vector<std::size_t>> states_after;

 private:
  void explore() {
    std::deque<std::pair<Viewer, int>> queue;
    std::vector<std::vector<Viewer>> successors;
    for (int rating = 1; rating <= 4; ++rating) queue.emplace_back(runtime::film::Player(film_, rating).viewer(), 0);
    for (runtime::film::Player player(film_); !queue.empty();) {
      const auto [viewer, choices] = queue.front();
      queue.pop_front();
      if (!indices_.emplace(viewer, states.size()).second) continue;
      player.resume(viewer);
      State& state = states.emplace_back(State{viewer,
                                               choices,
                                               {},
                                               player.status() == runtime::film::Status::ended,
                                               player.status() == runtime::film::Status::censor_hole});
      successors.emplace_back();
      std::vector<runtime::film::Choice> offered(choices_at(player.record()).begin(),
                                                 choices_at(player.record()).end());
      const bool asks = !offered.empty();
      offered.resize(std::max<std::size_t>(offered.size(), 1));
      for (const runtime::film::Choice choice : offered) {
        player.resume(viewer);
        const std::optional<runtime::film::Step> step = player.advance(choice);
        if (!step) continue;
        state.edges.push_back({0, *step, player.viewer().points});
        Viewer& next = successors.back().emplace_back(player.viewer());
        next.points = 0;
        asks ? queue.push_back({next, choices + 1}) : queue.push_front({next, choices});
      }
    }
    for (std::size_t index = 0; index < states.size(); ++index) {
      for (std::size_t edge = 0; edge < successors[index].size(); ++edge)
        states[index].edges[edge].to = indices_.at(successors[index][edge]);
    }
  }

  /// Marks the largest set of states of which each has the property, given the marks.
  void mark(bool State::* flag, const auto& holds) {
    for (State& state : states) state.*flag = true;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (State& state : std::views::reverse(states)) {
        if (state.*flag && !holds(state)) state.*flag = false, has_changed = true;
      }
    }
  }

  /// Whether the story ends from here before any film is shown or, if `counts_skipped`, even passed.
  bool ends_unseen(std::size_t index, bool counts_skipped) const {
    for (; !states[index].hangs && !states[index].edges.empty(); index = states[index].edges.front().to) {
      const runtime::film::Step& step = states[index].edges.front().step;
      if (counts_skipped ? film_.playlist.records[step.record].is_film() : step.shows_film) return false;
    }
    return states[index].is_end;
  }

  void note_goals(std::size_t index, const std::vector<bool>& is_marked) {
    using enum Goal::Type;
    const State& state = states[index];
    const std::size_t at = state.viewer.at;
    const auto note = [&](const Goal& goal, int choices, std::size_t after) {
      int& least = least_choices.try_emplace(goal, choices).first->second;
      least = std::min(least, choices);
      states_after[goal].push_back(after);
    };
    note({reached, at}, state.choices, index);
    const int choices = state.choices + (film_.playlist.records[at].takes_choice() ? 1 : 0);
    for (const Edge& edge : state.edges) {
      if (edge.step.track) note({track_played, at, *edge.step.track}, choices, edge.to);
      if (edge.step.shows_film) note({shown, at}, state.choices, edge.to);
      if (edge.step.shows_film && ends_unseen(edge.to, false)) note({shown_last, at}, choices, edge.to);
      if (!edge.step.shows_film && film_.playlist.records[at].is_film() &&
          (is_marked[at] || ends_unseen(edge.to, true)))
        note({ending_skipped, at}, choices, edge.to);
    }
  }

  const runtime::film::Film& film_;
  std::map<Viewer, std::size_t> indices_;
};

}  // namespace gfc::test
