#pragma once

#include "base/language.h"
#include "scene/model.h"
#include "scene/timeblocks.h"

namespace gfc::scene {

/// Holds a file's name and its letter case to the specification's conventions, where the settings ask for that.
void check_conventions(const Scene& scene, const Timeblocks& timeblocks, Context& context);

}  // namespace gfc::scene
