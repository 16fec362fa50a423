#pragma once

#include "engine/casting.h"
#include "preview/page.h"

namespace gfc::preview {

/// Runs the cast on the interpreter, and gives all that happened. Null, after a note, where it cannot be run.
Json record_replay(const sbl::Compiled& compiled, engine::Cast cast, std::uint32_t ticks, std::uint32_t seed,
                   Page& page);

}  // namespace gfc::preview
