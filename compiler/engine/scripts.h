#pragma once

#include <gfc/timeline.h>

#include "base/diagnostics.h"
#include "ir/behaviour.h"

namespace gfc::engine {

/// JIT-compiles .sba scripts and plays them. Reports where a script is cut off for running too long.
runtime::sba::Timeline perform_scripts(const ir::Behaviour& actor, const ir::Behaviour* patient, std::uint32_t seed,
                                       Diagnostics& diagnostics);

}  // namespace gfc::engine
