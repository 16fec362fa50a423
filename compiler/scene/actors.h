#pragma once

#include "scene/stage_check.h"

namespace gfc::scene {

/// Finds rival egos, and actors that a stage can have twice.
void check_actors(const StageCheck& stage);

/// Finds the stages that have an ego, and so are meant to be played, but no room to show or no camera to show it with.
void check_playable(const StageCheck& stage);

}  // namespace gfc::scene
