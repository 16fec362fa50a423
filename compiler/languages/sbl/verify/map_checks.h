#pragma once

#include <gfc/arena_map.h>

#include "core/diagnostics.h"
#include "ir/module.h"

namespace gfc::sbl {

/// Where a place in a map lies in its source.
using MapLocator = std::function<Span(runtime::sbl::MapPlace)>;

/// Reports the first parameter in each line of the legend that its monster does not have, or that does not fit. A line
/// that names none of the module's monsters is passed over. `module` must have no errors.
void check_legend(const ir::Module& module, const runtime::sbl::ArenaMap& map, const MapLocator& locate,
                  Diagnostics& diagnostics);

/// The parameters of a monster that have no default, and that a legend's entry does not give, each in backticks. The
/// entry may be null.
std::vector<std::string> missing_parameters(const ir::Module& module, const ir::Monster& monster,
                                            const runtime::sbl::MapValue* entry);

}  // namespace gfc::sbl
