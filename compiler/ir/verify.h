#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// Everything that is malformed or ill-typed in a module, a line each. Any such fault is a bug in gfc.
std::vector<std::string> verify(const Module& module);

/// Throws std::logic_error for a fault.
void require_valid(const Module& module);

}  // namespace gfc::ir
