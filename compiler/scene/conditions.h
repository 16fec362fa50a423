#pragma once

#include "base/diagnostics.h"
#include "scene/syntax.h"
#include "scene/timeblocks.h"

namespace gfc::scene {

/// Checks a condition's calls and types, and gives it in the form that the runtime evaluates.
runtime::sheep::Condition check_condition(const std::vector<syntax::Step>& steps, const Timeblocks& timeblocks,
                                          Diagnostics& diagnostics);

}  // namespace gfc::scene
