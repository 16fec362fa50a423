#pragma once

#include "core/language.h"
#include "languages/scene/model.h"

namespace gfc::scene {

const Language& language();

/// `gfc dump` takes these, to choose a stage and the values of its Sheep calls.
extern const Option timeblock_option;
extern const Option assume_option;

/// The files of the location in an analysis by this language.
const std::vector<Scene>& scenes_of(const Analysis& analysis);

}  // namespace gfc::scene
