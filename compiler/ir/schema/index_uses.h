#pragma once

#include "ir/call_graph.h"

namespace gfc::ir {

using runtime::sbl::IndexUse;

/// Which arrays each int of a module helps to index.
struct IndexUses {
  IndexUses(const Module& module, const CallGraph& graph);

  /// By function, and then by local.
  std::vector<std::vector<IndexUse>> locals;
  std::vector<IndexUse> fields;
};

}  // namespace gfc::ir
