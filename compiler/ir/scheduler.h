#pragma once

#include "ir/cancellation.h"
#include "ir/layout.h"

namespace gfc::ir {

/// Gives the monster at `index` in the flat module its entry points: `initialise`; `tick`, which tests the guards,
/// steps the body and changes state; a receiver for each event, which takes its arguments; and `stop`.
void add_entry_points(const Module& source, const Layout& layout, const Cancellers& cancellers, std::size_t index,
                      Module& flat);

}  // namespace gfc::ir
