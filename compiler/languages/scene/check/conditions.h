#pragma once

#include "core/diagnostics.h"
#include "languages/scene/model.h"
#include "languages/scene/syntax/syntax.h"
#include "languages/scene/timeblocks.h"

namespace gfc::scene {

/// Checks the calls and types of a section's condition, and gives it to `section` in the form that the runtime
/// evaluates.
void check_condition(const syntax::Section& header, const Timeblocks& timeblocks, Section& section,
                     Diagnostics& diagnostics);

}  // namespace gfc::scene
