#pragma once

#include <gfc/schema.h>

namespace gfc::runtime::sbl {

/// A routine's nodes, with what is needed to compare them with those of another version.
class SourceTree {
 public:
  /// Hashes of a node with all that is inside it.
  struct Digests {
    /// Without numbers and texts.
    std::uint64_t shape = 0;
    /// Without the lengths of pauses, which are tuned so often that they are no sign of where code has moved.
    std::uint64_t mark = 0;
    std::uint64_t exact = 0;
    /// Exact, but without the heading of any choice, arm or loop.
    std::uint64_t contents = 0;
  };
  enum class Side : std::uint8_t { before, after, apart };

  explicit SourceTree(const std::vector<Node>& nodes);

  const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  const Digests& digests(std::uint32_t node) const { return digests_[node]; }
  /// One past its last descendant.
  std::uint32_t end(std::uint32_t node) const { return ends_[node]; }
  bool is_leaf(std::uint32_t node) const { return end(node) == node + 1; }
  bool contains(std::uint32_t node, std::uint32_t other) const { return other >= node && other < end(node); }
  /// Whether its children are alternatives or run side by side, so that their order says nothing of what runs first.
  bool is_unordered(std::uint32_t node) const;
  std::vector<std::uint32_t> children(std::uint32_t node) const;
  /// The sibling on that side, or `absent`.
  std::uint32_t neighbour(std::uint32_t node, Side side) const;
  /// By node: whether it runs before this one, after it, or in no fixed order with it.
  std::vector<Side> sides_of(std::uint32_t node) const;
  /// The `defer`s that have been reached and have not run when control is at this node, in the order that they run.
  std::vector<std::uint32_t> defers_pending_at(std::uint32_t node) const;

 private:
  const std::vector<Node>& nodes_;
  std::vector<std::uint32_t> ends_;
  std::vector<Digests> digests_;
};

/// Combines two hashes. The order matters.
inline std::uint64_t mixed(std::uint64_t first, std::uint64_t second) {
  const std::uint64_t product = (first * 0x9E3779B97F4A7C15 + second + 1) * 0xBF58476D1CE4E5B9;
  return product ^ product >> 31U;
}

}  // namespace gfc::runtime::sbl
