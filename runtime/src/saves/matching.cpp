#include "matching.h"

#include <algorithm>
#include <array>

namespace gfc::runtime::sbl {

using Side = SourceTree::Side;

namespace {

/// Whether the other version has a node just like this one that nothing accounts for. It may have moved there.
bool has_spare_twin(const Version& own, std::uint32_t node, const Version& other) {
  for (std::uint32_t i = 0; i < other.size(); ++i) {
    if (other.partners[i] == absent && other.digests(i).exact == own.digests(node).exact) return true;
  }
  return false;
}

}  // namespace

Matching::Matching(const Routine& from, const Routine& to)
    : from_(from),
      to_(to),
      before_(from.nodes),
      after_(to.nodes),
      has_same_shape_(std::ranges::equal(from.nodes, to.nodes,
                                         [](const Node& one, const Node& other) {
                                           return one.kind == other.kind && one.parent == other.parent &&
                                                  one.shape == other.shape;
                                         })),
      verdicts_(from.points.size()) {
  diff(before_, after_);
}

const Matching::Verdict& Matching::find(std::uint32_t old_point) {
  std::optional<Verdict>& verdict = verdicts_[old_point];
  if (!verdict) verdict = judge(from_.points[old_point]);
  return *verdict;
}

Matching::Verdict Matching::judge(const Point& point) const {
  constexpr std::string_view gone = "is gone, or cannot be told from another", moved = "has moved past other code";
  const std::uint32_t partner = before_.partners[point.node];
  const auto found = std::ranges::find(to_.points, partner, &Point::node);
  if (found == to_.points.end() || found->kind != point.kind) return {absent, gone};
  if (has_been_crossed(point.node)) return {absent, moved};
  // Going on would run a `defer` that was never reached, or lose one that was.
  if (!std::ranges::equal(before_.defers_pending_at(point.node), after_.defers_pending_at(partner), {},
                          [&](std::uint32_t defer) { return before_.partners[defer]; }))
    return {absent, "comes after other `defer` blocks than it did"};
  if ((has_same_shape_ && partner != point.node) || has_rival(point.node)) return {absent, gone};
  const bool is_edited = before_.digests(point.node).exact != after_.digests(partner).exact;
  if (is_edited && (has_spare_twin(before_, point.node, after_) || has_spare_twin(after_, partner, before_)))
    return {absent, gone};
  return {static_cast<std::uint32_t>(found - to_.points.begin())};
}

/// A statement beside the wait now has another just like it there, so the two may have moved together as one step.
bool Matching::has_rival(std::uint32_t node) const {
  return std::ranges::any_of(std::array{Side::before, Side::after}, [&](Side side) {
    const std::uint32_t neighbour = before_.neighbour(node, side);
    if (neighbour == absent || before_.partners[neighbour] == absent) return false;
    const std::uint32_t rival =
        after_.neighbour(before_.partners[neighbour], side == Side::before ? Side::after : Side::before);
    return rival != absent && rival != before_.partners[node] &&
           after_.digests(rival).exact == before_.digests(node).exact;
  });
}

/// Going on would then run a statement twice, or skip one.
bool Matching::has_been_crossed(std::uint32_t node) const {
  const std::vector<Side> was = before_.sides_of(node), is = after_.sides_of(before_.partners[node]);
  for (std::uint32_t i = 0; i < before_.size(); ++i) {
    const std::uint32_t same = before_.partners[i] != absent ? before_.partners[i] : before_.pins[i];
    if (same != absent && was[i] != Side::apart && is[same] != Side::apart && was[i] != is[same]) return true;
  }
  return false;
}

bool has_shared_code(const Version& version, std::uint32_t node) {
  for (std::uint32_t i = node; i < version.end(node); ++i) {
    if (version.partners[i] != absent || version.pins[i] != absent) return true;
  }
  return false;
}

}  // namespace gfc::runtime::sbl
