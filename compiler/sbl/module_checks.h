#pragma once

#include "base/diagnostics.h"
#include "ir/module.h"

namespace gfc::sbl {

/// The checks that need the whole module: recursion, the limits on size, and names that would clash in C.
void check_module(const ir::Module& module, Diagnostics& diagnostics);

}  // namespace gfc::sbl
