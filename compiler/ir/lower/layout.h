#pragma once

#include "ir/call_graph.h"
#include "ir/lower/frames.h"

namespace gfc::ir {

/// Offsets from the start of a monster. After its variables comes one frame, which its states share, since only one
/// runs at a time. If it can be interrupted, a second follows, with two words that say what was set aside.
struct MonsterLayout {
  std::uint64_t frame = 0;
  /// The state that was set aside plus one, or 0; then its sleep; then the frame of the state that interrupts.
  std::uint64_t interruption = 0;
  std::uint64_t size = 0;

  bool can_be_interrupted() const { return interruption < size; }
  std::uint64_t set_aside_state() const { return interruption; }
  std::uint64_t set_aside_sleep() const { return interruption + 4; }
  std::uint64_t interrupting_frame() const { return interruption + 8; }
};

/// The bytes of a module's monsters. It points into the module, which must not recurse.
struct Layout {
  Layout(const Module& module, const CallGraph& graph);

  /// By function, by field and by monster.
  std::vector<Frame> frames;
  std::vector<std::uint64_t> fields;
  std::vector<MonsterLayout> monsters;
};

}  // namespace gfc::ir
