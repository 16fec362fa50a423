#pragma once

#include "base/language.h"
#include "scene/model.h"

namespace gfc::scene {

const Language& language();

/// The files of the location in an analysis by this language.
const std::vector<Scene>& scenes_of(const Analysis& analysis);

}  // namespace gfc::scene
