#pragma once

#include "core/diagnostics.h"
#include "ir/module.h"

namespace gfc::sbl {

/// Finds the names that would clash in C. Only that many monsters count, since tests follow them.
void check_c_names(const ir::Module& module, std::size_t monster_count, Diagnostics& diagnostics);

}  // namespace gfc::sbl
