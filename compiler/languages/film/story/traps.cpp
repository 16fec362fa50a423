#include "languages/film/story/traps.h"

#include <algorithm>
#include <map>
#include <utility>

namespace gfc::film::story {
namespace {

/// A viewer is stuck in a strongly connected component that no leg leaves. Tarjan's algorithm completes each component
/// after all those that it leads to, so it knows by then whether any of them has a way out.
class TrapFinder {
 public:
  TrapFinder(StateSpace& space, const Routes& routes, const Layout& layout)
      : space_(space), nodes_(space.nodes()), routes_(routes), layout_(layout), marks_(nodes_.size()) {}

  std::vector<ProvenFault> find() {
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      if (marks_[node].number == 0) search_from(node);
    }
    // Nodes are numbered by their choices, so the first that leads to a trap gives its shortest playthrough.
    for (NodeId node = 0; node < nodes_.size() && !traps_.empty(); ++node) {
      if (!marks_[node].has_way_out || traps_.contains(node)) blame(node);
    }
    std::vector<ProvenFault> faults;
    faults.reserve(faults_.size());
    for (auto& [key, fault] : faults_) faults.push_back(std::move(fault));
    return faults;
  }

 private:
  struct Mark {
    /// In the order of the search, from 1. `lowest` is the least that it is known to lead back to.
    std::uint32_t number = 0;
    std::uint32_t lowest = 0;
    bool is_done = false;
    bool has_way_out = false;
    /// Whether a leg leads out of its component.
    bool leaves = false;
    bool is_blamed = false;
  };

  void enter(NodeId node) {
    ++entered_;
    marks_[node] = {entered_, entered_, false, !nodes_[node].is_explored, !nodes_[node].is_explored};
    path_.emplace_back(node, 0);
    open_.push_back(node);
  }

  void search_from(NodeId first) {
    for (enter(first); !path_.empty();) {
      const auto [node, leg] = path_.back();
      if (leg == StateSpace::most_legs) {
        path_.pop_back();
        if (marks_[node].lowest == marks_[node].number) complete_component(node);
        continue;
      }
      const NodeId next = nodes_[node].legs[leg];
      if (next < nodes_.size() && marks_[next].number == 0) {
        enter(next);
        continue;
      }
      ++path_.back().second;
      if (next != StateSpace::nowhere) follow(marks_[node], next);
    }
  }

  void follow(Mark& mark, NodeId next) const {
    if (next < nodes_.size() && !marks_[next].is_done) {
      mark.lowest = std::min(mark.lowest, marks_[next].lowest);
    } else {
      mark.leaves = true;
      mark.has_way_out = mark.has_way_out || next >= nodes_.size() || marks_[next].has_way_out;
    }
  }

  void complete_component(NodeId root) {
    const auto first = std::find(open_.rbegin(), open_.rend(), root).base() - 1;
    const std::span<const NodeId> members(first, open_.end());
    bool has_way_out = std::ranges::any_of(members, [&](NodeId node) { return marks_[node].has_way_out; });
    if (std::ranges::none_of(members, [&](NodeId node) { return marks_[node].leaves; })) {
      ProvenFault trap = fault_of(members);
      has_way_out = trap.type == FaultType::controller_cycle;
      traps_.emplace(std::ranges::min(members), std::move(trap));
    }
    for (const NodeId node : members) {
      marks_[node].is_done = true;
      marks_[node].has_way_out = has_way_out;
    }
    open_.erase(first, open_.end());
  }

  ProvenFault fault_of(std::span<const NodeId> members) {
    std::set<std::size_t> places;
    ProvenFault fault{FaultType::controller_cycle};
    const auto note = [&](const runtime::film::Step& step, const runtime::film::Player& /*player*/) {
      places.insert(layout_.places[step.record]);
      if (step.shows_film) fault.type = FaultType::no_way_out;
    };
    for (const NodeId node : members) {
      for (std::size_t leg = 0; leg < StateSpace::most_legs; ++leg) space_.play_leg(node, leg, 0, note);
    }
    for (const std::size_t place : places) fault.records.push_back(layout_.order[place]);
    return fault;
  }

  /// Gives this node's playthrough to each trap that it leads to, and that has none yet. Traps that start at the same
  /// record, and differ only in the viewer, are one fault.
  void blame(NodeId origin) {
    for (std::vector<NodeId> pending{origin}; !pending.empty();) {
      const NodeId node = pending.back();
      pending.pop_back();
      if (node >= nodes_.size() || std::exchange(marks_[node].is_blamed, true)) continue;
      std::ranges::copy(nodes_[node].legs, std::back_inserter(pending));
      auto trap = traps_.extract(node);
      if (trap.empty()) continue;
      const auto [fault, is_new] =
          faults_.try_emplace({trap.mapped().records.front(), trap.mapped().type}, trap.mapped());
      if (is_new) fault->second.playthrough = routes_.playthrough(nodes_[origin].route);
    }
  }

  StateSpace& space_;
  const std::vector<StateSpace::Node>& nodes_;
  const Routes& routes_;
  const Layout& layout_;

  std::vector<Mark> marks_;
  std::uint32_t entered_ = 0;
  /// Each node with the next leg to follow from it.
  std::vector<std::pair<NodeId, std::size_t>> path_;
  /// The nodes whose components are not complete.
  std::vector<NodeId> open_;
  /// By the first node of each.
  std::map<NodeId, ProvenFault> traps_;
  std::map<std::pair<RecordId, FaultType>, ProvenFault> faults_;
};

}  // namespace

std::vector<ProvenFault> find_traps(StateSpace& space, const Routes& routes, const Layout& layout) {
  return TrapFinder(space, routes, layout).find();
}

}  // namespace gfc::film::story
