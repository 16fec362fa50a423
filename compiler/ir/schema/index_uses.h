#pragma once

#include "ir/call_graph.h"

namespace gfc::ir {

/// The lengths of the arrays that an int helps to index: as it is, through arithmetic, or as an argument. By these a
/// load can tell that an index which it holds has gone out of range.
struct IndexUse {
  std::uint32_t shortest = runtime::sbl::absent, longest = runtime::sbl::absent;
};

/// By function, and then by local.
using IndexUses = std::vector<std::vector<IndexUse>>;
IndexUses index_uses(const Module& module, const CallGraph& graph);

}  // namespace gfc::ir
