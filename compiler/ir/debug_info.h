#pragma once

#include "ir/module.h"

/// What the back ends share to tell a native debugger or profiler where code came from.
namespace gfc::ir {

enum class DebugInfo : std::uint8_t { none, lines };

/// Moves the ways out of a flat module's blocks, and the code that deals with a trap, to the heading of their function.
/// They bear the span of a statement nearby. A debugger puts a breakpoint on the first code that has its line, so it
/// could stop where that statement does not run, and miss where it does.
Module with_glue_at_headings(Module flat);

}  // namespace gfc::ir
