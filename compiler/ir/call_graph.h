#pragma once

#include "ir/module.h"

namespace gfc::ir {

struct CallGraph {
  explicit CallGraph(const Module& module);

  /// Each function's `call` instructions.
  std::vector<std::vector<const Instruction*>> calls;
  /// Every function, after those that it calls (unless they recurse).
  std::vector<FunctionId> callees_first;
  /// Chains of calls that come back to the function where they start. No function is in two.
  std::vector<std::vector<const Instruction*>> cycles;
};

}  // namespace gfc::ir
