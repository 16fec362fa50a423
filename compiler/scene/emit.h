#pragma once

#include "scene/model.h"
#include "scene/timeblocks.h"

namespace gfc::scene {

/// The bytes of a .scene file.
std::string write_scene(const Scene& scene, const Timeblocks& timeblocks);

}  // namespace gfc::scene
