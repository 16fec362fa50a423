#pragma once

#include "core/language.h"
#include "languages/scene/model.h"
#include "languages/scene/timeblocks.h"

namespace gfc::scene {

/// Checks the stage that a location's files make in each timeblock, whatever the game answers to their calls.
/// The generic file, if there is one, comes first, and no two files are for one timeblock. Unless the location
/// `is_whole`, a name that is missing may be declared elsewhere.
void check_stages(const std::vector<const Scene*>& scenes, bool is_whole, const Timeblocks& timeblocks,
                  Context& context);

}  // namespace gfc::scene
