#pragma once

#include "debugger/breakpoints.h"
#include "ir/module.h"

/// Which statement a line stands for. The module is not flat.
namespace gfc::debugger {

/// The start of each statement of a file, in order.
std::vector<Span> statements_in(const ir::Module& module, const Path& file);

/// Absent if the line is in no function, or after the last statement of its own.
std::optional<Span> statement_for(const ir::Module& module, const AtLine& line);

}  // namespace gfc::debugger
