#pragma once

#include "base/diagnostics.h"
#include "scene/stage_lines.h"

namespace gfc::scene {

/// Finds the names that are missing from a stage in which a line refers to them.
void check_references(const StageLines& lines, const std::vector<const Scene*>& scenes, Logic& logic,
                      Diagnostics& diagnostics);

}  // namespace gfc::scene
