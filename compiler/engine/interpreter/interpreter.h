#pragma once

#include <memory>

#include <gfc/detail/entry_points.h>

#include "ir/abi/executable.h"

namespace gfc::engine {

/// Runs a flat module on the runtime's virtual machine, which needs no memory that is both written and executed.
/// `externs` must hold all that the module calls.
std::unique_ptr<ir::Executable> interpret(const ir::Module& flat, const ir::Externs& externs);

/// Probes burn the machine's fuel, but cost a monster no work. So code that has them is left to its own limit on work.
std::int64_t fuel_for(const ir::Module& flat);

/// Enough for the plain entry points of two loads of a very large game.
runtime::bytecode::EntryPool large_entry_pool();

}  // namespace gfc::engine
