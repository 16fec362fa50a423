#pragma once

#include <gfc/arena_map.h>

#include "base/diagnostics.h"
#include "sbl/check.h"

namespace gfc::engine {

/// Absent after an error.
std::optional<runtime::sbl::ArenaMap> read_map(const SourceFile& file, Diagnostics& diagnostics);

/// For each of the map's starts, the index of the monster that its letter stands for. Sound only without errors.
std::vector<std::size_t> cast_map(const runtime::sbl::ArenaMap& map, const SourceFile& file,
                                  const sbl::Checked& checked, Diagnostics& diagnostics);

}  // namespace gfc::engine
