#pragma once

#include "base/diagnostics.h"
#include "scene/stage_lines.h"

namespace gfc::scene {

/// Finds the lines that can be active together with an earlier one of the same label.
void check_labels(const StageLines& lines, Logic& logic, Diagnostics& diagnostics);

}  // namespace gfc::scene
