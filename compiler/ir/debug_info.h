#pragma once

#include "ir/module.h"

/// What the back ends share to tell a native debugger or profiler where code came from.
namespace gfc::ir {

enum class DebugInfo : std::uint8_t { none, lines };

/// Moves the instructions of a flat module that belong to no statement to the heading of their function. They are the
/// switch that resumes a wait, and the way out of a block. Each bears the span of a statement nearby, so a breakpoint
/// on that statement would stop when it does not run.
Module with_glue_at_headings(Module flat);

}  // namespace gfc::ir
