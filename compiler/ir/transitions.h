#pragma once

#include <optional>

#include "ir/module.h"

namespace gfc::ir {

/// A way between two of a monster's states.
struct Transition {
  /// Absent for the guards and handlers of a group, and for the monster's own, which apply in any state.
  std::optional<std::uint32_t> from;
  std::uint32_t to;
  /// The guard as it is written, or `on` and the event. Empty where the state's body does it.
  std::string label;
  bool interrupts;
  /// Of each goto or interrupt that makes it.
  std::vector<Span> spans;
  /// The group whose guard or handler it is, if any.
  std::optional<std::uint32_t> group;
};

/// By monster. Those from any state come first. Not for a flat module.
std::vector<std::vector<Transition>> transitions_of(const Module& module);

/// `patrol`, or `fight(enemy)`.
std::string heading_of(const Module& module, const State& state);

}  // namespace gfc::ir
