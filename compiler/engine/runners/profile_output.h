#pragma once

#include "engine/measures/profile.h"
#include "engine/runners/run.h"

namespace gfc::engine {

/// Adds both rankings to the end of a run: the top lines as text, or all of them as JSON.
void add_profile(const Profile& profile, const RunRequest& request, RunOutput& output);

}  // namespace gfc::engine
