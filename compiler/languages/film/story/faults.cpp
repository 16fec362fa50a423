#include "languages/film/story/faults.h"

#include <algorithm>
#include <unordered_map>

namespace gfc::film::story {
namespace {

/// Wandering is bounded by these multiples of the number of records, and not by the budget.
constexpr std::size_t moves_per_stroll = 8;
constexpr std::size_t moves_in_all_strolls = 64;
constexpr std::size_t most_deciders_found = 4;

Region region_of(const std::vector<RecordId>& records, const std::vector<Set>& sets) {
  Region region;
  for (const RecordId id : records) {
    if (sets[id] != nothing) region.emplace_back(id, sets[id]);
  }
  return region;
}

class FaultFinder {
 public:
  explicit FaultFinder(Graph& graph) : graph_(graph), sets_(graph.sets()), witnesses_(graph.size()) {}

  Findings find() {
    for (std::uint16_t rating = 1; rating <= runtime::film_format::ratings; ++rating) spread(graph_.start(rating));
    wander();
    find_holes();
    prove(FaultType::controller_cycle, [this] { find_cycles(); });
    prove(FaultType::no_way_out, [this] { find_traps(); });
    find_unreachable();
    return std::move(findings_);
  }

 private:
  void prove(FaultType type, const std::function<void()>& work) {
    if (!graph_.budget().attempt(work)) findings_.unproven.insert(type);
  }

  bool is_reached(RecordId id) const { return id == runtime::film::start || witnesses_[id]; }

  /// Gives a witness to each record that has none, and that this reachable state leads to through others like it.
  void spread(State first) {
    for (std::vector<State> pending{std::move(first)}; !pending.empty();) {
      const State state = std::move(pending.back());
      pending.pop_back();
      for (const Move& move : graph_.moves(state.at)) {
        std::optional<State>& witness = witnesses_[graph_.record(state.at).links[move.link]];
        if (!witness && graph_.can_make(move, state)) pending.push_back(witness.emplace(graph_.after(move, state)));
      }
    }
  }

  /// Plays the film over and over, taking each record's moves in turn. That finds witnesses for what only a second
  /// visit shows, at far less cost than a search for each.
  void wander() {
    std::vector<std::size_t> turns(graph_.size());
    const std::size_t most_moves = moves_in_all_strolls * graph_.size();
    const auto is_left = [this](RecordId id) { return !is_reached(id); };
    auto left = graph_.order().begin();
    for (std::size_t moves = 0, stroll = 0; moves < most_moves;) {
      left = std::find_if(left, graph_.order().end(), is_left);
      if (left == graph_.order().end()) return;
      State state = graph_.start(static_cast<std::uint16_t>(1 + stroll++ % runtime::film_format::ratings));
      const std::size_t last_move = moves + moves_per_stroll * graph_.size();
      for (; moves < last_move && !graph_.moves(state.at).empty(); ++moves) {
        const std::vector<Move>& all = graph_.moves(state.at);
        const Move& move = all[turns[state.at]++ % all.size()];
        if (!graph_.can_make(move, state)) continue;
        state = graph_.after(move, std::move(state));
        if (!witnesses_[state.at]) spread(witnesses_[state.at].emplace(state));
      }
    }
  }

  /// A state of the region that a viewer can reach. The search need go back only as far as some witness.
  std::optional<State> reach(const Region& region) {
    Search search(graph_, region);
    while (const auto id = search.next()) {
      const std::optional<State> from = *id == runtime::film::start ? search.found_start() : witnesses_[*id];
      if (!from || !search.has_found(*from)) continue;
      // Later questions are likely to need what this one did, so its states replace the older witnesses.
      std::vector<RecordId> passed;
      State state = search.walk(*from, [&](const State& before, const Move& move) {
        passed.push_back(graph_.record(before.at).links[move.link]);
        witnesses_[passed.back()] = graph_.after(move, before);
      });
      for (const RecordId each : passed) spread(*witnesses_[each]);
      return state;
    }
    return std::nullopt;
  }

  /// Asks only about records that something reachable links to, so a part that is cut off costs one question.
  void find_unreachable() {
    std::vector<bool> was_asked(graph_.size()), is_undecided(graph_.size());
    const auto may_be_reached = [&](RecordId id) { return is_reached(id) || is_undecided[id]; };
    for (bool has_asked = true; std::exchange(has_asked, false);) {
      for (const RecordId id : graph_.order()) {
        if (is_reached(id) || was_asked[id] || std::ranges::none_of(graph_.record(id).entry_points, may_be_reached))
          continue;
        was_asked[id] = has_asked = true;
        is_undecided[id] = !graph_.budget().attempt([&] { reach({{id, everything}}); });
      }
    }
    for (RecordId id = 0; id < graph_.size(); ++id) {
      if (!is_reached(id)) (is_undecided[id] ? findings_.undecided : findings_.unreachable).push_back(id);
    }
  }

  void find_holes() {
    for (const RecordId id : graph_.order()) {
      const Region hole{{id, graph_.censored(id)}};
      if (hole.front().second == nothing) continue;
      exits_.push_back(hole.front());
      prove(FaultType::censor_hole, [&] {
        if (reach(hole)) findings_.faults.push_back({FaultType::censor_hole, {id}, hole});
      });
    }
  }

  /// Shrinks the sets to the states from which moves that write nothing can go on for ever within them.
  void keep_endless(std::vector<Set>& sets) {
    graph_.budget().spend(graph_.order().size());
    for (std::vector<RecordId> stale = graph_.order(); !stale.empty();) {
      const RecordId id = stale.back();
      stale.pop_back();
      if (sets[id] == nothing) continue;
      graph_.budget().spend(graph_.moves(id).size());
      Set set = nothing;
      for (const Move& move : graph_.moves(id)) {
        if (move.writes.empty()) set = sets_.either(set, graph_.before(move, sets[graph_.record(id).links[move.link]]));
      }
      if (std::exchange(sets[id], set) != set)
        std::ranges::copy(graph_.record(id).entry_points, std::back_inserter(stale));
    }
  }

  void find_cycles() {
    std::vector<Set> endless(graph_.size(), nothing);
    for (const RecordId id : graph_.order()) endless[id] = graph_.record(id).is_film() ? nothing : everything;
    keep_endless(endless);
    std::ranges::copy(region_of(graph_.order(), endless), std::back_inserter(exits_));
    knows_exits_ = true;
    while (const std::optional<State> state = reach(region_of(graph_.order(), endless))) {
      const std::vector<RecordId> cycle = last_round(*state, [&](const Move& move, const State& next) {
        return move.writes.empty() && sets_.contains(endless[next.at], next.bits);
      });
      findings_.faults.push_back({FaultType::controller_cycle, cycle, leading_round(cycle.front(), endless)});
      endless[cycle.front()] = nothing;
      keep_endless(endless);
    }
  }

  void find_traps() {
    if (!knows_exits_) {
      findings_.unproven.insert(FaultType::no_way_out);
      return;
    }
    for (const RecordId id : graph_.order()) {
      if (graph_.record(id).links.empty()) exits_.emplace_back(id, everything);
    }
    Search to_exits(graph_, exits_);
    to_exits.finish();
    std::vector<Set> doomed(graph_.size(), nothing);
    for (const RecordId id : graph_.order()) doomed[id] = sets_.complement(to_exits.found_at(id));

    // Each trap explains the doomed states that lead to it.
    std::vector<Set> unexplained = doomed;
    while (const std::optional<State> state = reach(region_of(graph_.order(), unexplained))) {
      const std::vector<RecordId> trap = last_round(*state, [](const Move&, const State&) { return true; });
      const Fault& fault =
          findings_.faults.emplace_back(Fault{FaultType::no_way_out, trap, leading_round(trap.front(), doomed)});
      for (const auto& [id, set] : fault.region) unexplained[id] = sets_.both(unexplained[id], sets_.complement(set));
    }
    if (graph_.has_deciders()) find_deciders(doomed);
  }

  /// If some state has a way out only with the profile's help, then so has one at a decider on that way.
  void find_deciders(const std::vector<Set>& doomed) {
    Region settled = exits_;
    std::ranges::copy(region_of(graph_.order(), doomed), std::back_inserter(settled));
    Search surely(graph_, settled, {.whatever_the_profile = true});
    surely.finish();
    std::vector<Set> at_risk(graph_.size(), nothing);
    for (const RecordId id : graph_.order()) {
      if (graph_.is_decider(id)) at_risk[id] = sets_.complement(surely.found_at(id));
    }
    while (findings_.deciders.size() < most_deciders_found) {
      const std::optional<State> state = reach(region_of(graph_.order(), at_risk));
      if (!state) return;
      findings_.deciders.push_back(state->at);
      at_risk[state->at] = nothing;
    }
  }

  /// The states from which, within these sets, a viewer can come to pass this record again and again.
  Region leading_round(RecordId id, const std::vector<Set>& within) {
    // With no write on the way, a state that comes back to the record comes back to itself.
    Region last_steps;
    for (const RecordId source : graph_.record(id).entry_points) {
      graph_.budget().spend(graph_.moves(source).size());
      for (const Move& move : graph_.moves(source)) {
        if (move.writes.empty() && graph_.record(source).links[move.link] == id)
          last_steps.emplace_back(source, sets_.both(within[source], graph_.before(move, within[id])));
      }
    }
    Search round(graph_, last_steps, {.may_write = false, .within = &within});
    round.finish();
    Search leading(graph_, {{id, round.found_at(id)}}, {.within = &within});
    leading.finish();
    return leading.region();
  }

  /// Follows the allowed moves, of which every state has one, to records that they go round and cannot leave.
  ///
  /// That is the first strongly connected component that a depth-first search completes. A write cannot be undone, so
  /// the search starts afresh after one.
  std::vector<RecordId> last_round(State state, const std::function<bool(const Move&, const State&)>& is_allowed) {
    struct Visit {
      RecordId at;
      std::size_t moves_tried = 0;
    };
    std::vector<Visit> visits;
    std::unordered_map<RecordId, std::size_t> numbers;
    // The visits that lead to the current one, and those of them that may each be the first of a component.
    std::vector<std::size_t> path, roots;
    const auto enter = [&](RecordId id) {
      numbers[id] = visits.size();
      path.push_back(visits.size());
      roots.push_back(visits.size());
      visits.push_back({id});
    };
    for (enter(state.at);;) {
      graph_.budget().spend();
      Visit& visit = visits[path.back()];
      if (visit.moves_tried == graph_.moves(visit.at).size()) {
        if (roots.back() == path.back()) break;
        path.pop_back();
        continue;
      }
      const Move& move = graph_.moves(visit.at)[visit.moves_tried++];
      state.at = visit.at;
      if (!graph_.can_make(move, state)) continue;
      State next = graph_.after(move, state);
      if (!is_allowed(move, next)) continue;
      if (!move.writes.empty()) {
        state = next;
        visits.clear(), numbers = {}, path.clear(), roots.clear();
      }
      if (!numbers.contains(next.at)) enter(next.at);
      while (roots.back() > numbers[next.at]) roots.pop_back();
    }
    std::vector<RecordId> round;
    for (const Visit& visit : std::span(visits).subspan(roots.back())) round.push_back(visit.at);
    std::ranges::sort(round, {}, [this](RecordId id) { return graph_.place_in_order(id); });
    return round;
  }

  Graph& graph_;
  Bdd& sets_;
  /// For each record but the start, a state at it that a viewer is known to reach.
  std::vector<std::optional<State>> witnesses_;
  /// Where playing stops, at an end or by a fault.
  Region exits_;
  bool knows_exits_ = false;
  Findings findings_;
};

}  // namespace

Findings find_faults(Graph& graph) { return FaultFinder(graph).find(); }

}  // namespace gfc::film::story
