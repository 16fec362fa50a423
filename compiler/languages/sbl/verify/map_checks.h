#pragma once

#include <gfc/arena_map.h>

#include "core/diagnostics.h"
#include "languages/sbl/compile.h"

namespace gfc::sbl {

/// Where a place in a map lies in its source.
using MapLocator = std::function<Span(runtime::sbl::MapPlace)>;
MapLocator locator_in(const SourceFile& map);

/// Absent after an error.
std::optional<runtime::sbl::ArenaMap> read_map(const SourceFile& file, Diagnostics& diagnostics);

/// For each of the map's starts, the index of the monster that its letter stands for. It reports a letter that stands
/// for none or for several, and the parameters that a monster lacks. `compiled` must have no errors.
std::vector<std::size_t> cast_map(const Compiled& compiled, const runtime::sbl::ArenaMap& map, const MapLocator& locate,
                                  Diagnostics& diagnostics);

/// All that `gfc run --map` would find, and the unknown monsters in lines of the legend that no cell uses.
void check_whole_map(const Compiled& compiled, const runtime::sbl::ArenaMap& map, const MapLocator& locate,
                     Diagnostics& diagnostics);

/// Reports the first parameter in each line of the legend that its monster does not have, or that does not fit. A line
/// that names none of the module's monsters is passed over. `module` must have no errors.
void check_legend(const ir::Module& module, const runtime::sbl::ArenaMap& map, const MapLocator& locate,
                  Diagnostics& diagnostics);

/// The parameters of a monster that have no default, and that a legend's entry does not give, each in backticks. The
/// entry may be null.
std::vector<std::string> missing_parameters(const ir::Module& module, const ir::Monster& monster,
                                            const runtime::sbl::MapValue* entry);

}  // namespace gfc::sbl
