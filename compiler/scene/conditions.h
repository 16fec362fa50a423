#pragma once

#include "base/diagnostics.h"
#include "scene/model.h"
#include "scene/syntax.h"
#include "scene/timeblocks.h"

namespace gfc::scene {

/// Checks the calls and types of a section's condition, and gives it to `section` in the form that the runtime
/// evaluates.
void check_condition(const syntax::Section& header, const Timeblocks& timeblocks, Section& section,
                     Diagnostics& diagnostics);

}  // namespace gfc::scene
