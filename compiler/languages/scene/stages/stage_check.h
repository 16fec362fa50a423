#pragma once

#include "core/diagnostics.h"
#include "languages/scene/stages/stage_lines.h"
#include "languages/scene/stages/unproven.h"

namespace gfc::scene {

/// What the checks across a location's lines share.
struct StageCheck {
  /// With the generic file first.
  const std::vector<const Scene*>& scenes;
  const StageLines& lines;
  Logic& logic;
  Unproven& unproven;
  Diagnostics& diagnostics;
};

}  // namespace gfc::scene
