#include "languages/film/story/playthrough.h"

#include <algorithm>
#include <deque>
#include <tuple>

namespace gfc::film::story {
namespace {

using runtime::film::Player;
using runtime::film::Step;
using runtime::film::Viewer;

/// For each fault, when looking for a profile that leads to it.
constexpr std::size_t most_player_steps = 300'000;
constexpr std::size_t most_viewers = 10'000;

class EvidenceFinder {
 public:
  EvidenceFinder(Graph& graph, const runtime::film::Film& film, const Fault& fault)
      : graph_(graph), film_(film), fault_(fault), player_(film) {}

  Evidence find() {
    for (const bool is_shortest : {true, false}) {
      std::optional<Search> search;
      const bool has_route = graph_.budget().attempt([&] {
        search.emplace(graph_, fault_.region, Paths{.by_fewest_choices = is_shortest});
        // The fault is known to be reachable, so the search cannot end before this.
        while (search->next().value() != runtime::film::start || !search->found_start()) {
        }
        replay(*search);
      });
      if (!has_route) continue;
      if (!evidence_.playthrough && is_shortest) {
        graph_.budget().attempt([&] { search->finish(); });
        try_other_choices(*search);
      }
      if (evidence_.playthrough) evidence_.playthrough->is_shortest = is_shortest;
      return evidence_;
    }
    return {};
  }

 private:
  /// A viewer after some choices, at the next one or wherever else the player stopped.
  struct Trial {
    Viewer viewer;
    bool shows_fault;
    const Trial* before;
    Choice choice;
    std::size_t choices;
  };

  bool shows_fault(Stop stop) const {
    const State state = graph_.state_of(player_.viewer());
    const auto holds = [&](const auto& part) {
      return part.first == state.at && graph_.sets().contains(part.second, state.bits);
    };
    return std::ranges::any_of(fault_.region, holds) &&
           (fault_.type != FaultType::controller_cycle || stop == Stop::controller_cycle);
  }

  /// Gives the real player the choices of the route that the search found, which assumes any profile that suits it.
  void replay(const Search& search) {
    const State start = *search.found_start();
    Playthrough playthrough{graph_.rating_of(start)};
    std::vector<std::size_t> links;
    search.walk(start, [&](const State& state, const Move& move) {
      links.push_back(move.link);
      const Record& record = graph_.record(state.at);
      if (record.takes_choice()) playthrough.choices.push_back(choices_at(record)[move.link]);
    });

    evidence_ = {};
    player_ = Player(film_, playthrough.rating);
    std::size_t steps = 0;
    const auto compare = [&](const Step& step) {
      const bool is_on_route = steps < links.size() && links[steps] == step.link;
      ++steps;
      if (!is_on_route && !evidence_.depends_on && !graph_.record(step.record).profiles.empty())
        evidence_.depends_on = step.record;
    };
    const auto play = [&] { return play_until_choice(player_, links.size() + most_player_steps, compare); };
    Stop stop = play();
    for (const Choice choice : playthrough.choices) {
      if (stop != Stop::choice || std::ranges::count(choices_at(player_.record()), choice) == 0) return;
      playthrough.last_choice_at = player_.viewer().at;
      compare(*player_.advance(choice));
      stop = play();
    }
    if (shows_fault(stop)) evidence_.playthrough = std::move(playthrough);
  }

  /// A* over real viewers. No profile leads to the fault in fewer choices than the search counts, so the first
  /// playthrough that shows it is a shortest.
  void try_other_choices(const Search& search) {
    std::size_t steps_left = most_player_steps;
    std::deque<Trial> trials;
    std::set<Viewer> tried;
    // The least total, then the least still to go, then the oldest.
    std::set<std::tuple<std::size_t, std::size_t, std::size_t>> queue;
    const auto add = [&](const Trial* before, Choice choice) {
      const Stop stop = play_until_choice(player_, steps_left, [&](const Step&) { --steps_left; });
      const bool is_goal = shows_fault(stop);
      const auto to_go = search.least_choices(graph_.state_of(player_.viewer()));
      if (!is_goal && (stop != Stop::choice || !to_go)) return;
      const std::size_t choices = before == nullptr ? 0 : before->choices + 1;
      queue.emplace(choices + to_go.value_or(0), to_go.value_or(0), trials.size());
      trials.push_back({player_.viewer(), is_goal, before, choice, choices});
      trials.back().viewer.points = 0;
    };
    for (int rating = runtime::film_format::ratings; rating > 0; --rating) {
      player_ = Player(film_, rating);
      add(nullptr, Choice::none);
    }
    while (!queue.empty() && steps_left > 0 && trials.size() < most_viewers) {
      const Trial& trial = trials[std::get<2>(queue.extract(queue.begin()).value())];
      if (trial.shows_fault) return accept(trial);
      if (!tried.insert(trial.viewer).second) continue;
      for (const Choice choice : choices_at(graph_.record(trial.viewer.at))) {
        player_.resume(trial.viewer);
        if (!player_.advance(choice)->is_blocked) add(&trial, choice);
      }
    }
  }

  void accept(const Trial& last) {
    Playthrough& playthrough = evidence_.playthrough.emplace(Playthrough{last.viewer.rating});
    if (last.before != nullptr) playthrough.last_choice_at = last.before->viewer.at;
    for (const Trial* trial = &last; trial->before != nullptr; trial = trial->before)
      playthrough.choices.push_back(trial->choice);
    std::ranges::reverse(playthrough.choices);
  }

  Graph& graph_;
  const runtime::film::Film& film_;
  const Fault& fault_;
  Player player_;
  Evidence evidence_;
};

}  // namespace

Evidence find_evidence(Graph& graph, const runtime::film::Film& film, const Fault& fault) {
  return EvidenceFinder(graph, film, fault).find();
}

}  // namespace gfc::film::story
