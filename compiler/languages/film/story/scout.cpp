#include "languages/film/story/scout.h"

#include <algorithm>

#include "languages/film/story/playing.h"

namespace gfc::film::story {
namespace {

/// These are multiples of the number of records.
constexpr std::size_t steps_per_stroll = 8, steps_in_all_strolls = 64, steps_per_leg = 16;

constexpr int most_witnesses_tried = 2, most_attempts = 12, most_obstacles_met = 8;
/// An attempt stops working on the profile after this many choices that bring it no nearer than it has been.
constexpr std::size_t most_idle_choices = 100;

}  // namespace

Scout::Scout(Graph& graph, const runtime::film::Film& film, Sightings& sightings)
    : graph_(graph), film_(film), sightings_(sightings), player_(film), witnesses_(graph.size()) {}

Scout::Traveller Scout::play_on(RouteId route, const Search* guide) {
  Traveller traveller{.route = route};
  std::optional<State> at_decider;
  const auto look_ahead = [&] {
    const bool is_wanted = guide != nullptr && !traveller.obstacle && graph_.is_decider(player_.viewer().at);
    at_decider = is_wanted ? std::optional(graph_.state_of(player_.viewer())) : std::nullopt;
  };
  look_ahead();
  const auto note = [&](const runtime::film::Step& step) {
    ++steps_;
    if (guide != nullptr) graph_.budget().spend();
    sightings_.note(step, player_, route);
    const Move* wanted = at_decider && guide->has_found(*at_decider) ? guide->best_move(*at_decider) : nullptr;
    if (wanted != nullptr && wanted->link != step.link && wanted->link < graph_.record(step.record).profiles.size())
      traveller.obstacle.emplace(step.record, wanted->link);
    look_ahead();
  };
  const Stop stop = play_until_choice(player_, steps_per_leg * graph_.size(), note);
  // A cycle is noticed before its first film has been entered from its last.
  if (stop == Stop::endless_films) note(*player_.advance());
  traveller.viewer = player_.viewer();
  traveller.can_choose = stop == Stop::choice;
  return traveller;
}

Scout::Traveller Scout::set_out(std::uint16_t rating, const Search* guide) {
  player_ = runtime::film::Player(film_, rating);
  return play_on(sightings_.routes().begin(rating), guide);
}

Scout::Traveller Scout::after(const Traveller& traveller, Choice choice, const Search* guide) {
  player_.resume_unchecked(traveller.viewer);
  const runtime::film::Step step = *player_.advance(choice);
  ++steps_;
  if (step.is_blocked) return {traveller.viewer, traveller.route};
  const RouteId route = sightings_.routes().extend(traveller.route, step.record, choice);
  sightings_.note(step, player_, route);
  return play_on(route, guide);
}

void Scout::stroll(const std::function<bool()>& is_done) {
  std::vector<std::size_t> turns(graph_.size());
  const std::size_t last_step = steps_ + steps_in_all_strolls * graph_.size();
  for (std::size_t strolls = 0; steps_ < last_step && !is_done(); ++strolls) {
    const std::size_t own_last_step = steps_ + steps_per_stroll * graph_.size();
    const auto rating =
        static_cast<std::uint16_t>(runtime::film_format::ratings - strolls % runtime::film_format::ratings);
    for (Traveller traveller = set_out(rating, nullptr); traveller.can_choose && steps_ < own_last_step;) {
      const RecordId at = traveller.viewer.at;
      const std::span<const Choice> choices = choices_at(graph_.record(at));
      if (!witnesses_[at]) {
        for (const Choice choice : choices) after(traveller, choice, nullptr);
      }
      witnesses_[at] = traveller;
      traveller = after(traveller, choices[turns[at]++ % choices.size()], nullptr);
    }
  }
}

std::int64_t Scout::shortfall(const runtime::film::Profile& profile) const {
  std::int64_t sum = 0;
  for (const auto& [id, link] : obstacles_) {
    const std::vector<runtime::film::Profile>& profiles = graph_.record(id).profiles;
    const std::int64_t own = runtime::film::squared_distance(profiles[link], profile);
    for (std::size_t rival = 0; rival < profiles.size(); ++rival) {
      const std::int64_t behind =
          own - runtime::film::squared_distance(profiles[rival], profile) + (rival < link ? 1 : 0);
      sum += std::max<std::int64_t>(behind, 0);
    }
  }
  return sum;
}

std::optional<Scout::Traveller> Scout::next_of(const Traveller& traveller, const Search& guide, bool may_roam) {
  const State state = graph_.state_of(traveller.viewer);
  if (!guide.has_found(state)) return std::nullopt;
  const Move* direct = guide.best_move(state);
  const std::span<const Choice> choices = choices_at(graph_.record(state.at));
  std::optional<Traveller> straight_on;
  const std::vector<RecordId>& links = graph_.record(state.at).links;
  for (std::size_t link = 0; direct != nullptr && link < links.size(); ++link) {
    if (links[link] != links[direct->link]) continue;
    Traveller next = after(traveller, choices[link], &guide);
    const bool is_blocked = next.route == traveller.route;
    if (!is_blocked && (!straight_on || shortfall(next.viewer.profile) < shortfall(straight_on->viewer.profile)))
      straight_on = std::move(next);
  }
  if (straight_on && (!may_roam || shortfall(straight_on->viewer.profile) == 0)) return straight_on;

  std::optional<Traveller> best;
  std::pair<std::int64_t, std::uint_fast32_t> least_cost;
  for (const Choice choice : choices) {
    Traveller next = after(traveller, choice, &guide);
    if (!next.can_choose || !guide.has_found(graph_.state_of(next.viewer))) continue;
    // Now and then it takes any way, since what raises a score may lie behind what lowers it.
    constexpr unsigned one_in = 16;
    const std::pair cost(random_() % one_in == 0 ? 0 : shortfall(next.viewer.profile), random_());
    if (best && cost >= least_cost) continue;
    best = std::move(next);
    least_cost = cost;
  }
  return best ? best : straight_on;
}

bool Scout::follow(Traveller traveller, const Goal& goal, const Search& guide) {
  int obstacles_met = 0;
  std::int64_t least_shortfall = INT64_MAX;
  for (std::size_t idle = 0; idle < most_idle_choices + steps_per_leg * graph_.size() && !sightings_.route_to(goal);
       ++idle) {
    if (traveller.obstacle) {
      obstacles_.insert_or_assign(traveller.obstacle->first, traveller.obstacle->second);
      least_shortfall = INT64_MAX;
      if (++obstacles_met > most_obstacles_met) break;
    }
    if (!traveller.can_choose) break;
    if (const std::int64_t now = shortfall(traveller.viewer.profile); now < least_shortfall) {
      least_shortfall = now;
      idle = 0;
    }
    witnesses_[traveller.viewer.at] = traveller;
    std::optional<Traveller> next = next_of(traveller, guide, idle < most_idle_choices);
    if (!next) break;
    traveller = std::move(*next);
  }
  return obstacles_met != 0;
}

bool Scout::pursue(const Goal& goal, const Region& region) {
  obstacles_.clear();
  Search search(graph_, region);
  int witnesses_tried = 0;
  while (const auto id = search.next()) {
    if (witnesses_tried == most_witnesses_tried || !witnesses_[*id] ||
        !search.has_found(graph_.state_of(witnesses_[*id]->viewer)))
      continue;
    ++witnesses_tried;
    Traveller witness = *witnesses_[*id];
    witness.obstacle.reset();
    follow(std::move(witness), goal, search);
    if (sightings_.route_to(goal)) return true;
  }
  std::vector<std::uint16_t> ratings;
  for (std::uint16_t rating = runtime::film_format::ratings; rating > 0; --rating) {
    if (search.has_found(graph_.start(rating))) ratings.push_back(rating);
  }
  if (ratings.empty()) return false;
  for (int attempt = 0; attempt < most_attempts && !sightings_.route_to(goal); ++attempt) {
    // With no obstacle to learn from, the next attempt would go the same way.
    if (!follow(set_out(ratings[attempt % ratings.size()], &search), goal, search)) break;
  }
  return true;
}

void Scout::take_short_cut(const Region& region) {
  Search search(graph_, region, {.by_fewest_choices = true});
  while (!search.found_start()) {
    if (!search.next()) return;
  }
  const State start = *search.found_start();
  Traveller traveller = set_out(graph_.rating_of(start), nullptr);
  search.walk(start, [&](const State& state, const Move& move) {
    const Record& record = graph_.record(state.at);
    if (record.takes_choice() && traveller.can_choose && traveller.viewer.at == state.at)
      traveller = after(traveller, choices_at(record)[move.link], nullptr);
  });
  if (!traveller.can_choose) return;
  for (const Choice choice : choices_at(graph_.record(traveller.viewer.at))) after(traveller, choice, nullptr);
}

}  // namespace gfc::film::story
