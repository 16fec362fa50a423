#pragma once

#include "scene/stage_check.h"

namespace gfc::scene {

/// Finds the lines that can be active together with an earlier one of the same label.
void check_labels(const StageCheck& stage);

}  // namespace gfc::scene
