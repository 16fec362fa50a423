#pragma once

#include "engine/scenario.h"
#include "languages/sbl/recordings/recording.h"

namespace gfc::engine {

/// The replay of a .nird file, which `sbl::is_recording` knows by its name. The scenario owns all that it needs, its
/// programs and their sources too. Throws Failure for a file that cannot be read, is damaged, or does not compile.
Scenario open_recording(const Path& path, Files& files);
Scenario replay_of(sbl::Recording recording);

}  // namespace gfc::engine
