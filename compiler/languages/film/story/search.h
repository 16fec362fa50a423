#pragma once

#include <functional>
#include <set>

#include "languages/film/story/graph.h"

namespace gfc::film::story {

/// A set of states: for some records, the bits that go with each.
using Region = std::vector<std::pair<RecordId, Set>>;

struct Paths {
  /// To find states by their number of choices takes more work, since the sets then tell those numbers apart.
  bool by_fewest_choices = false;
  bool may_write = true;
  /// If given, it has a set for each record, and paths stay within those.
  const std::vector<Set>* within = nullptr;
  /// Finds only the states that can reach the region whichever way the switches and burns go.
  bool whatever_the_profile = false;
};

/// Works back from a region to every state that can reach it. A bit enters its sets only when a move on the way reads
/// it, so counts and burns that cannot affect the question cost nothing.
class Search {
 public:
  Search(Graph& graph, const Region& goal, Paths paths = {});

  /// Goes on until more states are found, and gives their record. Gives nothing once all have been.
  std::optional<RecordId> next();
  void finish();

  Set found_at(RecordId id) const { return gains_[id].empty() ? nothing : gains_[id].back().set; }
  bool has_found(const State& state) const { return graph_.sets().contains(found_at(state.at), state.bits); }
  /// The start, at the highest rating from which the goal is known to be within reach.
  std::optional<State> found_start() const;
  Region region() const;
  /// No more than the choices that lie between this state and the goal. Nothing if it cannot reach the goal.
  std::optional<std::size_t> least_choices(const State& state) const;

  /// For a state that has been found: the move that leads most directly to the goal. Null in the goal itself.
  const Move* best_move(const State& state) const;
  /// Goes from a state that has been found to the goal, and shows each move to `visit` before it is made.
  State walk(State state, const std::function<void(const State&, const Move&)>& visit) const;

 private:
  /// A record's set as it was after it grew.
  struct Gain {
    Set set;
    std::size_t choices;
    /// Its index in `history_`.
    std::size_t time;
  };

  Set recomputed(RecordId id);
  void grow(RecordId id, Set set);
  void add_one_choice();
  /// The gain by which a state was found, or null.
  const Gain* gain_of(const State& state) const;

  Graph& graph_;
  Paths paths_;
  /// By record, oldest first.
  std::vector<std::vector<Gain>> gains_;
  /// The record of each gain. Those of the goal come first.
  std::vector<RecordId> history_;
  std::size_t goal_gains_ = 0;
  std::size_t gains_given_ = 0;
  std::size_t choices_ = 0;
  bool is_finished_ = false;
  /// The records whose successors have grown, as whether each is free and its place in the order. The greatest goes
  /// first: a large, simple set that spreads along free links makes many a small, intricate one needless.
  std::set<std::pair<bool, std::size_t>> stale_;
  std::set<RecordId> stale_after_a_choice_;
};

}  // namespace gfc::film::story
