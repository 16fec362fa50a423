#pragma once

#include <deque>

#include "languages/film/story/relevance.h"
#include "languages/film/story/sightings.h"

namespace gfc::film::story {

using NodeId = std::uint32_t;

/// The states that viewers can really be in, found by running the real player breadth first, so by the fewest choices.
///
/// A *node* is a viewer at a choice, or at one record of each cycle that has no choice, without whatever is no longer
/// relevant there. A *leg* is all that the player does from one node to the next.
class StateSpace {
 public:
  /// Besides a node, a leg can lead to these. `nowhere` is for a choice that the node does not offer.
  static constexpr NodeId nowhere = UINT32_MAX, an_end = nowhere - 1, a_hole = nowhere - 2;
  static constexpr std::size_t most_legs = 3;

  struct Node {
    /// In the order of the choices. A node that takes none has one leg.
    std::array<NodeId, most_legs> legs{nowhere, nowhere, nowhere};
    RouteId route;
    std::uint32_t key_start;
    bool is_explored = false;
  };

  /// All three must outlive it. The film must have no catalogue.
  StateSpace(const runtime::film::Film& film, const Relevance& relevance, Sightings& sightings);

  /// Adds a viewer to search from. Nodes are numbered by their choices, so add all of those before exploring.
  NodeId add_start(const runtime::film::Viewer& viewer);
  /// Goes on until it has taken that many steps in all, each of which is about one record's worth of playing.
  void explore(std::size_t most_steps);

  bool is_complete() const { return unexplored_.empty(); }
  bool has_found_an_end() const { return has_found_an_end_; }
  std::size_t steps() const { return steps_; }
  const std::vector<Node>& nodes() const { return nodes_; }

  /// Plays a leg, and shows each step and the player after it to `on_step`. False if the node does not offer it.
  bool play_leg(NodeId node, std::size_t leg, std::int16_t points, const auto& on_step) {
    resume_at(node, points);
    const std::span<const Choice> choices = choices_at(player_.record());
    if (leg >= std::max<std::size_t>(choices.size(), 1)) return false;
    std::optional<runtime::film::Step> step = player_.advance(choices.empty() ? Choice::none : choices[leg]);
    if (!step || step->is_blocked) return false;
    for (; step; step = is_node_[player_.viewer().at] ? std::nullopt : player_.advance()) on_step(*step, player_);
    return true;
  }

 private:
  /// The parts of a viewer that a node at some record keeps, after its first `fixed_fields`.
  struct Fields {
    std::vector<std::uint16_t> scores;
    std::vector<std::uint16_t> words;
  };
  static constexpr std::size_t fixed_fields = 3;

  void cut_cycles();
  const Fields& fields_at(RecordId id);
  void resume_at(NodeId node, std::int16_t points);
  void expand(NodeId node);
  /// Adds the node if it is new.
  NodeId node_for(const runtime::film::Viewer& viewer, RouteId route);
  /// In `table_`: the slot that has the node with this key, or else the empty one where it belongs.
  NodeId& slot_for(std::span<const std::uint16_t> key);
  std::span<const std::uint16_t> key_of(NodeId node) const;

  const runtime::film::Film& film_;
  const Relevance& relevance_;
  Sightings& sightings_;
  runtime::film::Player player_;
  /// These two are kept only so that their memory is used again.
  runtime::film::Viewer viewer_;
  std::vector<std::uint16_t> key_;

  /// By record.
  std::vector<bool> is_node_;
  std::vector<std::optional<Fields>> fields_;

  std::vector<Node> nodes_;
  /// Those of all the nodes, one after another.
  std::vector<std::uint16_t> keys_;
  /// A hash table of the nodes, with `nowhere` for an empty slot.
  std::vector<NodeId> table_;
  std::deque<NodeId> unexplored_;
  std::size_t steps_ = 0;
  bool has_found_an_end_ = false;
};

}  // namespace gfc::film::story
