#pragma once

#include "core/diagnostics.h"
#include "languages/sbl/lower/lower.h"

/// The checks that compile.cpp runs after lowering. They need to know where control can go, or to have seen every body.
namespace gfc::sbl {

/// Reports each function that can end without its result.
void check_returns(const Program& program, const ControlFlow& flow, Diagnostics& diagnostics);

/// Reports each call in a `defer` of a function that can change state or stop.
void check_deferred_calls(const ControlFlow& flow, Diagnostics& diagnostics);

/// Warns of unused names, unreachable statements and states, and endless loops. For a program without errors.
void warn_of_dead_code(const Program& program, const Lowered& lowered, Diagnostics& diagnostics);

/// Warns of the names that just miss what they were meant to replace, and gives them. `reachable` is from
/// `reachable_states`. For a program without errors.
Uses warn_of_slips(const Program& program, const Uses& reachable, Diagnostics& diagnostics);

/// Warns of what state_checks.h lists. For a program without errors.
void warn_of_state_mistakes(const Program& program, Diagnostics& diagnostics);

/// The declarations of the states that some monster can enter, and of the groups that have a state. For a program
/// without errors.
Uses reachable_states(const Program& program, const Lowered& lowered);

/// Finds the names that would clash in C. Only that many monsters count, since tests follow them.
void check_c_names(const ir::Module& module, std::size_t monster_count, Diagnostics& diagnostics);

}  // namespace gfc::sbl
