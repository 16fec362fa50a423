#pragma once

#include "ir/lower/entry_writer.h"

/// LLVM's time grows faster than the size of a function. So the tick of a monster with many states does not have code
/// for each. It calls these functions, which choose by the monster's state among parts of a bounded size.
namespace gfc::ir {

inline constexpr std::size_t most_states_in_a_tick = 64;

/// It steps the body of whichever of these states the monster is in, in the frame that it is given.
FunctionId add_body_dispatch(const MonsterPlan& plan, const std::vector<std::uint32_t>& states, Module& flat);

/// It tests the state's own guards, and gives the first outcome that changes something. Absent if no state has any.
std::optional<FunctionId> add_guard_dispatch(const MonsterPlan& plan, Module& flat);

}  // namespace gfc::ir
