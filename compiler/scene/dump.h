#pragma once

#include "scene/model.h"

namespace gfc::scene {

/// The stage that these scenes make, as JSON. It is built, loaded and merged by the code that a game would use.
/// Each assumption gives a Sheep call's value, as `GetFlag("x")=1`; throws Failure for one that does not.
std::string dump_stage(const std::vector<const Scene*>& scenes, std::string_view timeblock,
                       const std::vector<std::string>& assumptions);

}  // namespace gfc::scene
