#pragma once

#include <gfc/timeline.h>

#include "engine/engines.h"
#include "ir/behaviour.h"

namespace gfc::engine {

/// Plays .sba scripts. Reports where a script is cut off for running too long.
runtime::sba::Timeline perform_scripts(const ir::Behaviour& actor, const ir::Behaviour* patient, std::uint32_t seed,
                                       Diagnostics& diagnostics, Engine engine = Engine::jit);

}  // namespace gfc::engine
