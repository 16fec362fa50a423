#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// A crowd's time goes on branches that the processor guesses wrong: whether a monster wakes, and where it resumes. If
/// a tick never calls the host, nobody can tell in what order the monsters take theirs. Then the sleepers can be sifted
/// out without a branch, and the others run together with those that are at the same place.
///
/// These are flat functions without parameters. The first two change nothing.
struct CrowdPlan {
  static constexpr std::uint32_t most_groups = 32;

  /// Gives 0 only if all that the tick would do is to count itself, in `ticks` and in `sleep`.
  std::optional<FunctionId> is_awake;
  /// Gives a number below `group_count`. It is only a guess at which way the tick will go.
  std::optional<FunctionId> group;
  std::uint32_t group_count = 0;

  /// Only in a module that is for worlds. It does a step, as gfc/detail/crowd_code.h defines that, and gives the nap.
  std::optional<FunctionId> step;
  bool calls_host = true;
  /// The tick, with no calls and only small aggregates, so that it can be run for many monsters at once. It gives 1 for
  /// a monster that needs more than that, or would trap, and whatever it has written is then discarded. Else it gives
  /// 0.
  std::optional<Function> tick_in_lanes;

  bool keeps_order() const { return !is_awake && !group; }
};

/// Whether its plan has a `step`.
bool has_step(const Module& flat, const Monster& monster);

/// By monster of an optimised module, to which it adds the functions.
std::vector<CrowdPlan> plan_crowds(Module& optimised);

/// Whether the instruction calls anything, reaches another monster, or writes to this one.
bool has_effect(const Function& function, const Instruction& instruction);
/// Whether it writes a constant that the monster is likely to have there already, so that it is worth comparing the
/// two. Each tick does that to its count of sends, and a wait that polls to its resume word and its mailbox.
bool may_rewrite_same_value(const Module& flat, const Function& tick, const Instruction& instruction);
/// Marks each block that can lead to one that is marked, by a path on which `can_pass` holds for all the rest.
void spread_backwards(const Function& function, std::vector<bool>& is_marked,
                      const std::function<bool(BlockId)>& can_pass);

/// The parts of a plan. Those that are optional give nothing where they would not pay.
std::optional<Function> write_is_awake(Module& optimised, const Monster& monster);
std::optional<Function> write_group(Module& optimised, const Monster& monster, std::uint32_t& group_count);
std::optional<Function> write_tick_in_lanes(Module& optimised, const Monster& monster);
/// Gives how many of the monster's next ticks would only count off sleep, up to a nap's limit.
Function write_forecast(const Module& optimised, const Monster& monster);
/// This also has the monster's tick give whether it was idle.
Function write_step(Module& optimised, const Monster& monster);

}  // namespace gfc::ir
