#include "source_tree.h"

#include <algorithm>

namespace gfc::runtime::sbl {

SourceTree::SourceTree(const std::vector<Node>& nodes) : nodes_(nodes), ends_(nodes.size()), digests_(nodes.size()) {
  // When a node is reached, its digests are those of its children.
  for (std::uint32_t i = size(); i-- > 0;) {
    const Node& node = nodes[i];
    const auto kind = static_cast<std::uint64_t>(node.kind);
    const bool is_heading =
        node.kind == Node::Kind::choice || node.kind == Node::Kind::arm || node.kind == Node::Kind::loop;
    Digests& own = digests_[i];
    own = {mixed(own.shape, mixed(kind, node.shape)),
           mixed(own.mark, mixed(kind, node.kind == Node::Kind::pause ? 0 : node.exact)),
           mixed(own.exact, mixed(kind, node.exact)), mixed(own.contents, mixed(kind, is_heading ? 0 : node.exact))};
    ends_[i] = std::max(ends_[i], i + 1);
    if (node.parent == absent) continue;
    ends_[node.parent] = std::max(ends_[node.parent], ends_[i]);
    for (const auto digest : {&Digests::shape, &Digests::mark, &Digests::exact, &Digests::contents}) {
      std::uint64_t& siblings = digests_[node.parent].*digest;
      siblings = is_unordered(node.parent) ? siblings + own.*digest : mixed(siblings, own.*digest);
    }
  }
}

bool SourceTree::is_unordered(std::uint32_t node) const {
  return nodes_[node].kind == Node::Kind::choice || nodes_[node].kind == Node::Kind::fork;
}

std::vector<std::uint32_t> SourceTree::children(std::uint32_t node) const {
  std::vector<std::uint32_t> all;
  for (std::uint32_t child = node + 1; child < end(node); child = end(child)) all.push_back(child);
  return all;
}

std::uint32_t SourceTree::neighbour(std::uint32_t node, Side side) const {
  const std::uint32_t parent = nodes_[node].parent;
  if (parent == absent) return absent;
  if (side == Side::after) return end(node) < end(parent) ? end(node) : absent;
  std::uint32_t previous = node - 1;
  while (previous != parent && nodes_[previous].parent != parent) previous = nodes_[previous].parent;
  return previous == parent ? absent : previous;
}

std::vector<std::uint32_t> SourceTree::defers_pending_at(std::uint32_t node) const {
  std::vector<std::uint32_t> defers;
  for (std::uint32_t i = node; i-- > 1;) {
    if (nodes_[i].kind == Node::Kind::defer && contains(nodes_[i].parent, node)) defers.push_back(i);
  }
  return defers;
}

std::vector<SourceTree::Side> SourceTree::sides_of(std::uint32_t node) const {
  std::vector<Side> sides(size(), Side::apart);
  for (std::uint32_t parent = nodes_[node].parent; parent != absent; node = parent, parent = nodes_[node].parent) {
    if (is_unordered(parent)) continue;
    std::fill(sides.begin() + parent + 1, sides.begin() + node, Side::before);
    std::fill(sides.begin() + end(node), sides.begin() + end(parent), Side::after);
  }
  return sides;
}

}  // namespace gfc::runtime::sbl
