#pragma once

#include <gfc/stage.h>

#include "engine/engines.h"
#include "languages/sba/model.h"

namespace gfc::engine {

/// Plays .sba scripts, as characters with the default metadata. Reports where one is cut off for running too long.
runtime::sba::Timeline perform_scripts(const sba::Script& actor, const sba::Script* patient, std::uint32_t seed,
                                       Diagnostics& diagnostics, Engine engine = Engine::jit);

/// Reports each line that was still going on when the timeline ended.
void report_cut_off(const runtime::sba::Timeline& timeline, const SourceFile& actor, const SourceFile* patient,
                    Diagnostics& diagnostics);

}  // namespace gfc::engine
