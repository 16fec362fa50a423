// The diff goes down from the root. For the children of two nodes that are partners, it tries one kind of evidence
// after another, from the strongest to the weakest. The siblings that have been matched divide the rest into gaps, and
// the weaker kinds of evidence count only within one gap.

#include "tree_diff.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>

namespace gfc::runtime::sbl {
namespace {

using NodeList = std::vector<std::uint32_t>;
/// Something of the old version, and its like in the new one.
template <typename Value>
using Both = std::array<Value, 2>;
using Groups = std::map<std::uint64_t, Both<NodeList>>;

class Differ {
 public:
  Differ(Version& before, Version& after) : versions_{&before, &after} {}

  void run() {
    pin_unique_nodes();
    pair(0, 0);
    while (!open_.empty()) {
      const Both<std::uint32_t> parents = open_.back();
      open_.pop_back();
      match_children(parents);
    }
  }

 private:
  /// Gives a hash that partners share, or nothing for a node that this kind of evidence does not cover.
  using Key = std::function<std::optional<std::uint64_t>(std::size_t side, std::uint32_t node)>;
  enum class Reach { block, gap };
  enum class Count { one, any };

  const Version& version(std::size_t side) const { return *versions_[side]; }
  bool is_pause(std::size_t side, std::uint32_t node) const { return version(side)[node].kind == Node::Kind::pause; }
  std::uint64_t kind_of(std::size_t side, std::uint32_t node) const {
    return static_cast<std::uint64_t>(is_pause(side, node) ? Node::Kind::wait : version(side)[node].kind);
  }

  void pin_unique_nodes() {
    Groups groups;
    for (const std::size_t side : {0, 1}) {
      pins_inside_[side].resize(version(side).size());
      for (std::uint32_t node = 1; node < version(side).size(); ++node) {
        if (!is_pause(side, node)) groups[version(side).digests(node).mark][side].push_back(node);
      }
    }
    for (const auto& [mark, nodes] : groups) {
      if (nodes[0].size() != 1 || nodes[1].size() != 1) continue;
      for (const std::size_t side : {0, 1}) {
        versions_[side]->pins[nodes[side].front()] = nodes[1 - side].front();
        pins_inside_[side][nodes[side].front()] = mixed(mark, 0);
      }
    }
    for (const std::size_t side : {0, 1}) {
      for (std::uint32_t node = version(side).size(); node-- > 1;)
        pins_inside_[side][version(side)[node].parent] += pins_inside_[side][node];
    }
  }

  void pair(std::uint32_t old_node, std::uint32_t new_node) {
    versions_[0]->partners[old_node] = new_node;
    versions_[1]->partners[new_node] = old_node;
    if (!version(0).is_leaf(old_node) && !version(1).is_leaf(new_node)) open_.push_back({old_node, new_node});
  }

  bool shares_a_pin(std::size_t side, std::uint32_t node, std::uint32_t other) const {
    const NodeList& pins = version(side).pins;
    return std::any_of(pins.begin() + node, pins.begin() + version(side).end(node),
                       [&](std::uint32_t pin) { return version(1 - side).contains(other, pin); });
  }

  /// Whether something says that these two are not the same.
  bool is_contradicted(Both<std::uint32_t> nodes) const {
    return std::ranges::any_of(Both<std::size_t>{0, 1}, [&](std::size_t side) {
      const std::uint32_t node = nodes[side], other = nodes[1 - side], pin = version(side).pins[node];
      if (pin != absent) return pin != other;
      if (pins_inside_[side][node] != 0 && !shares_a_pin(side, node, other)) return true;
      // The contents of two arms have been exchanged, or only some statements have: nothing tells which.
      const Node& own = version(side)[node];
      return !version(side).is_leaf(node) && own.shape != version(1 - side)[other].shape &&
             std::ranges::any_of(lists_[1 - side], [&](std::uint32_t rival) {
               return version(1 - side)[rival].kind == own.kind && version(1 - side)[rival].shape == own.shape &&
                      version(1 - side).partners[rival] == absent;
             });
    });
  }

  /// The siblings that have no partner yet, by key. Two are in one gap if the same matched siblings precede them.
  Groups group(Reach reach, const Key& key) const {
    Groups groups;
    for (const std::size_t side : {0, 1}) {
      std::uint64_t gap = 0;
      for (const std::uint32_t node : lists_[side]) {
        const std::uint32_t partner = version(side).partners[node];
        if (partner != absent) {
          if (reach == Reach::gap && is_ordered_) gap += mixed(side == 0 ? node : partner, 0);
        } else if (const std::optional<std::uint64_t> hash = key(side, node)) {
          groups[mixed(gap, *hash)][side].push_back(node);
        }
      }
    }
    return groups;
  }

  void pair_in_order(const Both<NodeList>& nodes) {
    if (nodes[0].size() != nodes[1].size()) return;
    for (std::size_t i = 0; i < nodes[0].size(); ++i) {
      if (!is_contradicted({nodes[0][i], nodes[1][i]})) pair(nodes[0][i], nodes[1][i]);
    }
  }

  void match_by(Reach reach, Count count, const Key& key) {
    for (const auto& [hash, nodes] : group(reach, key)) {
      if (count == Count::any || nodes[0].size() == 1) pair_in_order(nodes);
    }
  }

  void match_unchanged_statements() {
    match_by(Reach::block, Count::any, [&](std::size_t side, std::uint32_t node) {
      return is_pause(side, node) ? std::nullopt : std::optional(version(side).digests(node).mark);
    });
  }

  void match_with_equal_pauses() {
    match_by(Reach::gap, Count::any,
             [&](std::size_t side, std::uint32_t node) { return version(side).digests(node).exact; });
  }

  /// Matches each gap in which nothing but numbers and texts has changed.
  void match_tuned_gaps() {
    const auto shape_in = [&](std::size_t side) {
      return [this, side](std::uint32_t node) { return version(side).digests(node).shape; };
    };
    for (const auto& [gap, nodes] : group(Reach::gap, [](std::size_t, std::uint32_t) { return 0; })) {
      if (std::ranges::equal(nodes[0], nodes[1], {}, shape_in(0), shape_in(1))) pair_in_order(nodes);
    }
  }

  /// Pauses, and the arms of a `choose`, all have one heading, so it tells nothing.
  void match_by_heading(std::uint32_t Node::* hash) {
    match_by(Reach::gap, is_ordered_ ? Count::any : Count::one, [&](std::size_t side, std::uint32_t node) {
      return is_pause(side, node) ? std::nullopt : std::optional(mixed(kind_of(side, node), version(side)[node].*hash));
    });
  }

  /// Matches a wait or a heading that has been rewritten, if it is the only one of its kind in its gap. A call with
  /// other arguments is another step, and so is a compound statement that has kept nothing.
  void match_rewritten() {
    for (const auto& [kind, nodes] : group(Reach::gap, std::bind_front(&Differ::kind_of, this))) {
      if (nodes[0].size() != 1 || nodes[1].size() != 1) continue;
      const Node::Kind own = version(0)[nodes[0].front()].kind;
      const bool is_wait = own == Node::Kind::pause || own == Node::Kind::wait || own == Node::Kind::wait_until;
      if (is_wait || (own != Node::Kind::call && shares_a_pin(0, nodes[0].front(), nodes[1].front())))
        pair_in_order(nodes);
    }
  }

  /// Replaces each compound statement that has no partner by its contents, in case code has been wrapped in it or
  /// taken out of it. False if there is none.
  bool dissolve() {
    const auto is_loose = [&](std::size_t side, std::uint32_t node) {
      return version(side).partners[node] == absent && version(side).pins[node] == absent &&
             !version(side).is_leaf(node);
    };
    const auto has_arms = [&](std::size_t side, std::uint32_t node) {
      return version(side).is_unordered(node) && version(side).end(node + 1) < version(side).end(node);
    };
    // The order of arms means nothing, so those of two statements cannot be matched as if it did.
    const bool spares_arms = std::ranges::all_of(Both<std::size_t>{0, 1}, [&](std::size_t side) {
      return std::ranges::any_of(lists_[side], [&](auto node) { return is_loose(side, node) && has_arms(side, node); });
    });
    bool has_dissolved = false;
    for (const std::size_t side : {0, 1}) {
      NodeList list;
      for (const std::uint32_t node : lists_[side]) {
        const bool dissolves = is_loose(side, node) && !(spares_arms && has_arms(side, node));
        std::ranges::copy(dissolves ? version(side).children(node) : NodeList{node}, std::back_inserter(list));
        has_dissolved = has_dissolved || dissolves;
      }
      lists_[side] = std::move(list);
    }
    return has_dissolved;
  }

  bool is_settled() const {
    return std::ranges::any_of(Both<std::size_t>{0, 1}, [&](std::size_t side) {
      return std::ranges::none_of(lists_[side], [&](auto node) { return version(side).partners[node] == absent; });
    });
  }

  void match_children(Both<std::uint32_t> parents) {
    lists_ = {version(0).children(parents[0]), version(1).children(parents[1])};
    is_ordered_ = !version(0).is_unordered(parents[0]) && !version(1).is_unordered(parents[1]);
    match_unchanged_statements();
    if (is_settled()) return;
    match_by(Reach::block, Count::one, [&](std::size_t side, std::uint32_t node) {
      const std::uint64_t pins = version(side).is_leaf(node) ? 0 : pins_inside_[side][node];
      return pins == 0 ? std::nullopt : std::optional(mixed(kind_of(side, node), pins));
    });
    match_tuned_gaps();
    if (is_settled()) return;
    for (const auto heading : {&Node::exact, &Node::shape}) {
      match_by_heading(heading);
      match_tuned_gaps();
    }
    match_with_equal_pauses();
    match_by(Reach::gap, Count::one, [&](std::size_t side, std::uint32_t node) {
      return version(side).is_leaf(node) ? std::nullopt : std::optional(version(side).digests(node).contents);
    });
    match_tuned_gaps();
    match_rewritten();
    constexpr int most_levels = 8;
    for (int level = 0; is_ordered_ && level < most_levels && !is_settled() && dissolve(); ++level) {
      match_unchanged_statements();
      match_with_equal_pauses();
    }
  }

  Both<Version*> versions_;
  /// By node, the sum of a hash for each pin in it.
  Both<std::vector<std::uint64_t>> pins_inside_;
  /// Partners whose children have yet to be matched.
  std::vector<Both<std::uint32_t>> open_;
  /// The siblings that are being matched.
  Both<NodeList> lists_;
  bool is_ordered_ = true;
};

}  // namespace

void diff(Version& before, Version& after) { Differ(before, after).run(); }

}  // namespace gfc::runtime::sbl
