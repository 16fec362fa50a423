#pragma once

#include "scene/model.h"

namespace gfc::scene {

/// The bytes of a .scene file.
std::string write_scene(const Scene& scene);

}  // namespace gfc::scene
