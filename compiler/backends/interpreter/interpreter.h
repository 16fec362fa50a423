#pragma once

#include <memory>

#include "ir/abi/executable.h"

namespace gfc::ir {

/// Runs a flat module without making machine code, and so needs no memory that is both written and executed. The module
/// must outlive the result, and `externs` must hold all that it calls.
std::unique_ptr<Executable> interpret(const Module& flat, const Externs& externs);

}  // namespace gfc::ir
