#pragma once

#include "scene/stage_check.h"

namespace gfc::scene {

/// Finds the names that are missing from a stage in which a line refers to them.
void check_references(const StageCheck& stage);

}  // namespace gfc::scene
