#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// Typed wrappers for the bytecode of a program's flat module, and an interface of its externs for the game to
/// implement.
std::string write_typescript_bindings(const Module& flat);

}  // namespace gfc::ir
