#include "languages/film/story/search.h"

#include <algorithm>

namespace gfc::film::story {
namespace {

/// Making room for a record is so much quicker than a step.
constexpr std::size_t records_cleared_per_step = 64;

}  // namespace

Search::Search(Graph& graph, const Region& goal, Paths paths) : graph_(graph), paths_(paths) {
  graph.budget().spend(1 + graph.size() / records_cleared_per_step);
  gains_.resize(graph.size());
  for (const auto& [id, set] : goal) grow(id, graph.sets().either(found_at(id), set));
  goal_gains_ = history_.size();
}

std::optional<RecordId> Search::next() {
  while (gains_given_ == history_.size()) {
    if (!stale_.empty()) {
      const RecordId id = graph_.order()[stale_.extract(std::prev(stale_.end())).value().second];
      grow(id, recomputed(id));
    } else if (!stale_after_a_choice_.empty()) {
      add_one_choice();
    } else {
      is_finished_ = true;
      return std::nullopt;
    }
  }
  return history_[gains_given_++];
}

void Search::finish() {
  while (next()) {
  }
}

Set Search::recomputed(RecordId id) {
  Bdd& sets = graph_.sets();
  graph_.budget().spend(graph_.moves(id).size());
  const bool needs_every_move = paths_.whatever_the_profile && graph_.is_decider(id);
  Set set = needs_every_move ? everything : nothing;
  for (const Move& move : graph_.moves(id)) {
    if (!paths_.may_write && !move.writes.empty()) continue;
    const Set leading = graph_.before(move, found_at(graph_.record(id).links[move.link]));
    set = needs_every_move ? sets.both(set, sets.choose(move.guard, leading, everything)) : sets.either(set, leading);
  }
  return sets.either(found_at(id), paths_.within != nullptr ? sets.both((*paths_.within)[id], set) : set);
}

void Search::grow(RecordId id, Set set) {
  if (set == found_at(id)) return;
  gains_[id].push_back({set, choices_, history_.size()});
  history_.push_back(id);
  graph_.budget().spend(graph_.record(id).entry_points.size());
  for (const RecordId source : graph_.record(id).entry_points) {
    if (graph_.moves(source).empty() || found_at(source) == everything) continue;
    if (paths_.by_fewest_choices && graph_.record(source).takes_choice()) {
      stale_after_a_choice_.insert(source);
    } else {
      stale_.emplace(graph_.is_free(source), graph_.place_in_order(source));
    }
  }
}

/// All are worked out before any grows, or one choice might be counted for two.
void Search::add_one_choice() {
  Region grown;
  for (const RecordId id : std::exchange(stale_after_a_choice_, {})) grown.emplace_back(id, recomputed(id));
  ++choices_;
  for (const auto& [id, set] : grown) grow(id, set);
}

std::optional<State> Search::found_start() const {
  for (std::uint16_t rating = runtime::film_format::ratings; rating > 0; --rating) {
    if (State state = graph_.start(rating); has_found(state)) return state;
  }
  return std::nullopt;
}

Region Search::region() const {
  Region region;
  for (RecordId id = 0; id < gains_.size(); ++id) {
    if (found_at(id) != nothing) region.emplace_back(id, found_at(id));
  }
  return region;
}

const Search::Gain* Search::gain_of(const State& state) const {
  const auto lacks_it = [&](const Gain& gain) { return !graph_.sets().contains(gain.set, state.bits); };
  const auto found = std::ranges::partition_point(gains_[state.at], lacks_it);
  return found == gains_[state.at].end() ? nullptr : &*found;
}

std::optional<std::size_t> Search::least_choices(const State& state) const {
  if (const Gain* gain = gain_of(state)) return gain->choices;
  return is_finished_ ? std::nullopt : std::optional(choices_);
}

/// A state is found after one that it can move to, so the earliest of those is always nearer to the goal.
const Move* Search::best_move(const State& state) const {
  std::size_t time = gain_of(state)->time;
  if (time < goal_gains_) return nullptr;
  graph_.budget().spend(graph_.moves(state.at).size());
  const Move* best = nullptr;
  for (const Move& move : graph_.moves(state.at)) {
    const Gain* next = graph_.can_make(move, state) ? gain_of(graph_.after(move, state)) : nullptr;
    if (next == nullptr || next->time >= time) continue;
    time = next->time;
    best = &move;
  }
  return best;
}

State Search::walk(State state, const std::function<void(const State&, const Move&)>& visit) const {
  while (const Move* move = best_move(state)) {
    visit(state, *move);
    state = graph_.after(*move, std::move(state));
  }
  return state;
}

}  // namespace gfc::film::story
