#pragma once

#include "ir/layout.h"

namespace gfc::ir {

/// Gives the monster at `index` in the flat module its entry points, whose frame is the monster itself: `initialise`,
/// and `tick`, which tests the guards, steps the body and changes state.
void add_scheduler(const Module& source, const Layout& layout, std::size_t index, Module& flat);

}  // namespace gfc::ir
