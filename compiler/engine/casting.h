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
  /// For each of them, as a map's legend would give them: `pace = 2, route = []`.
  std::optional<std::string> parameters;
};

/// Who comes to a run, and where it is.
struct Cast {
  struct Entrance {
    /// An index into `monsters`.
    std::size_t kind;
    std::uint32_t count;
  };

  /// Indices of the whole module's: those that enter, and then those that they can spawn.
  std::vector<std::size_t> monsters;
  std::vector<Entrance> entrances;
  /// Absent for an empty world.
  std::optional<runtime::sbl::ArenaMap> map;
  std::optional<runtime::sbl::MapValue> parameters;
};

/// Sound only without errors, which are the map's. Throws Failure for a request that cannot be met.
Cast choose_cast(const sbl::Compiled& compiled, const CastRequest& request, Files& files, Diagnostics& diagnostics);

class WorldSession;

/// Spawns the cast, in a session of its monsters. Throws Failure if their parameters do not fit.
void enter(const Cast& cast, WorldSession& session);

}  // namespace gfc::engine
