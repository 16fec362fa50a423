#pragma once

#include <gfc/arena_map.h>

#include "core/diagnostics.h"
#include "core/files.h"
#include "languages/sbl/compile.h"

namespace gfc::engine {

/// A map's letters say who comes, unless the monster or the count is given. Otherwise one of the file's last does.
struct CastRequest {
  std::optional<std::string> monster;
  std::optional<std::uint32_t> count;
  std::optional<Path> map;
};

/// Who comes to a run, and where it is.
struct Cast {
  struct Entrance {
    /// An index into `monsters`.
    std::size_t kind;
    std::uint32_t count;
  };

  /// Indices of the whole module's.
  std::vector<std::size_t> monsters;
  std::vector<Entrance> entrances;
  /// Absent for an empty world.
  std::optional<runtime::sbl::ArenaMap> map;
};

/// Sound only without errors, which are the map's. Throws Failure for a request that cannot be met.
Cast choose_cast(const sbl::Compiled& compiled, const CastRequest& request, Files& files, Diagnostics& diagnostics);

}  // namespace gfc::engine
