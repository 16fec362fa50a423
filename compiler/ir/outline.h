#pragma once

#include <map>

#include <gfc/schema.h>

namespace gfc::ir {

/// The statements of a function that can wait, as they are written. A save recognises its waits by these after an edit.
struct Outline {
  std::vector<runtime::sbl::Node> nodes;
  /// By the offset in the file at which its text starts, the innermost node.
  std::map<std::uint32_t, std::uint32_t> nodes_by_offset{{0, 0}};
  /// A hash of what counts towards the layout hash beside the nodes' shapes, such as its texts and its locals' names.
  std::uint64_t wording = 0;

  std::uint32_t node_at(std::uint32_t offset) const { return std::prev(nodes_by_offset.upper_bound(offset))->second; }
};

}  // namespace gfc::ir
