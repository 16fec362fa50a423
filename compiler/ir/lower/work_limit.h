#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// Gives each entry point of a flat module this many steps of work, in place of SBL_WORK_LIMIT.
void limit_work(Module& flat, std::int32_t steps);

}  // namespace gfc::ir
