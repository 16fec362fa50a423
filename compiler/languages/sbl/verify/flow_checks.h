#pragma once

#include "core/diagnostics.h"
#include "languages/sbl/lower/lower.h"

/// The diagnostics that depend on where control can go, or on every body having been seen.
namespace gfc::sbl {

/// Reports each function that can end without its result.
void check_returns(const Program& program, const ControlFlow& flow, Diagnostics& diagnostics);

/// Warns of unused names, unreachable statements and states, and endless loops. For a program without errors.
void warn_of_dead_code(const Program& program, const Lowered& lowered, Diagnostics& diagnostics);

/// The declarations of the states that some monster can enter. For a program without errors.
Uses reachable_states(const Program& program, const Lowered& lowered);

}  // namespace gfc::sbl
