#pragma once

#include "base/diagnostics.h"
#include "scene/model.h"
#include "scene/timeblocks.h"

namespace gfc::scene {

/// For a line of a generic file's ACTIONS: sets the timeblocks in which both G-Engine and GK3Reborn load a file of that
/// name, and warns if there are none.
void confine_action_file(Entry& action, std::string_view location, const Timeblocks& timeblocks,
                         Diagnostics& diagnostics);

}  // namespace gfc::scene
