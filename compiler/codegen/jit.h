#pragma once

#include <memory>

#include "ir/executable.h"

namespace gfc::codegen {

/// Compiles a flat module for this very processor. `externs` must hold all that it calls.
std::unique_ptr<ir::Executable> jit_compile(const ir::Module& flat, const ir::Externs& externs);

}  // namespace gfc::codegen
