#pragma once

#include <unordered_map>

#include "ir/call_graph.h"
#include "ir/lower/frames.h"

namespace gfc::ir {

/// Decides where code pays for its work out of the SBL_WORK_LIMIT steps of a tick or a handler, and how much. This is
/// done on unoptimised code, before any engine sees it, so every engine traps at the same place.
///
/// Testing the budget at every instruction would be slow. Instead a charge pays in advance for the dearest path to the
/// next charge. Every `spend` is a charge, so every cycle has one. More are added wherever the path ahead grows long,
/// so a charge never pays much for a branch that is not taken.
class WorkCharges {
 public:
  /// `frames` are by function. The result points into the module.
  WorkCharges(const Module& module, const CallGraph& graph, const std::vector<Frame>& frames);

  /// The steps to pay just before this instruction. Mostly 0, and never more than SBL_WORK_LIMIT + 1.
  std::int32_t before(const Instruction& instruction) const;

 private:
  std::unordered_map<const Instruction*, std::int32_t> charges_;
};

/// The steps that each instruction takes by itself, whenever they are paid for. A call includes the dearest path
/// through a built-in function, but nothing of a function in the source. The result points into the module.
std::unordered_map<const Instruction*, std::int64_t> prices_of_instructions(const Module& module);

}  // namespace gfc::ir
