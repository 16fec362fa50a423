#pragma once

#include "base/diagnostics.h"
#include "ir/module.h"

namespace gfc::sbl {

/// Whether it takes the functions' code to tell that each monster is within the limit.
bool may_be_too_large(const ir::Module& module);

/// Finds recursion, and then, if there has been no error, what is too large.
void check_limits(const ir::Module& module, bool is_sound, Diagnostics& diagnostics);

/// Finds the names that would clash in C. Only that many monsters count, since tests follow them.
void check_c_names(const ir::Module& module, std::size_t monster_count, Diagnostics& diagnostics);

}  // namespace gfc::sbl
