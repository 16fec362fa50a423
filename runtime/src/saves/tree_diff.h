#pragma once

#include "source_tree.h"

namespace gfc::runtime::sbl {

/// One of the two versions of a routine that are compared.
struct Version : SourceTree {
  explicit Version(const std::vector<Node>& nodes)
      : SourceTree(nodes), partners(nodes.size(), absent), pins(nodes.size(), absent) {}

  /// By node, the one of the other version that it is taken to be, or `absent`.
  std::vector<std::uint32_t> partners;
  /// By node, its twin, if each version has exactly one with its mark. That holds even if it has moved.
  std::vector<std::uint32_t> pins;
};

/// Fills in the partners and the pins of both versions. Where the evidence is weak or conflicts, a node gets none.
void diff(Version& before, Version& after);

}  // namespace gfc::runtime::sbl
