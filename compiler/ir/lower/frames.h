#pragma once

#include <map>

#include "ir/module.h"

namespace gfc::ir {

/// Where a function that waits keeps what must outlive a tick. Offsets count from the start of its frame.
///
/// A frame starts with a word that says where to resume, and holds the frames of the actions that it calls. Each branch
/// of a race or a together has a part of its own, which starts with such a word and a timer.
struct Frame {
  static constexpr std::uint32_t resume_offset = 0;
  static constexpr std::uint32_t timer_offset = 4;

  /// 0 for a function that never waits. It saturates, far above the limit on a monster's size.
  std::uint32_t size = 0;
  /// The parameters, and the locals that live across a wait.
  std::map<LocalId, std::uint32_t> locals;
  /// For each call that can wait, the callee's frame, or an extern action's sbl_call.
  std::map<const Instruction*, std::uint32_t> calls;
  /// By the branch's first block.
  std::map<BlockId, std::uint32_t> branches;

  bool waits() const { return size != 0; }
};

/// Lays out one function's frame, given those of its callees. Things that are never live together share their bytes.
Frame lay_out_frame(const Module& module, const Function& function, const std::vector<Frame>& frames);

}  // namespace gfc::ir
