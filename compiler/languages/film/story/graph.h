#pragma once

#include <span>

#include <gfc/film_player.h>

#include "languages/film/story/profile_bounds.h"

namespace gfc::film::story {

/// One way in which a record can be left.
struct Move {
  std::size_t link;
  Set guard = everything;
  /// Each changes its bit. Counts only rise and links stay burnt, so no later move undoes this one.
  std::vector<std::pair<Bit, bool>> writes;
};

struct State {
  RecordId at;
  Bits bits;
};

/// A film's rules as moves between sets of states, for a film that has too many to visit one by one. It knows no
/// profile, so a switch may take any link that is possible, and a burn any that is left.
class Graph {
 public:
  /// All three must outlive it.
  Graph(const runtime::film::Film& film, const Layout& layout, Budget& budget);

  Budget& budget() { return budget_; }
  Bdd& sets() { return sets_; }
  std::size_t size() const { return playlist_.records.size(); }
  const Record& record(RecordId id) const { return playlist_.records[id]; }

  const std::vector<RecordId>& order() const { return layout_.order; }
  std::size_t place_in_order(RecordId id) const { return layout_.places[id]; }
  /// A record that is not in `order` has none.
  const std::vector<Move>& moves(RecordId id) const { return moves_[id]; }
  /// Whether it neither reads nor writes a bit.
  bool is_free(RecordId id) const;
  /// Whether it is a switch or a burn at which the profile may decide between links.
  bool is_decider(RecordId id) const;
  /// If it has no decider, whatever the graph can reach a real viewer can too.
  bool has_deciders() const;
  /// The ratings at which this is a censor whose link is open.
  Set censored(RecordId id);

  /// The bits with which `move` can be made, and leaves them in `after`.
  Set before(const Move& move, Set after);
  bool can_make(const Move& move, const State& state) const { return sets_.contains(move.guard, state.bits); }
  State after(const Move& move, State state) const;

  State start(std::uint16_t rating) const;
  std::uint16_t rating_of(const State& state) const;
  State state_of(const runtime::film::Viewer& viewer) const;

 private:
  std::vector<Move> moves_of(RecordId id);
  std::vector<Move> count_moves(RecordId id);
  std::vector<Move> burn_moves(RecordId id);
  Set where(std::span<const Bit> field, const auto& holds, std::size_t prefix = 0);

  const runtime::film::Playlist& playlist_;
  Budget& budget_;
  Bdd sets_;
  const Layout& layout_;
  PossibleLinks possible_;
  /// The records that have a field.
  std::vector<RecordId> keepers_;
  std::vector<std::vector<Move>> moves_;
};

}  // namespace gfc::film::story
