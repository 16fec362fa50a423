#pragma once

#include "ir/layout.h"

namespace gfc::ir {

/// Gives a monster of a flat module its entry points, whose frame is the monster itself: `initialise`, and `tick`,
/// which tests the guards, steps the body and changes state.
void add_scheduler(Module& flat, Monster& monster, const MonsterLayout& layout, const std::vector<Frame>& frames);

}  // namespace gfc::ir
