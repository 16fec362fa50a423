#pragma once

#include "base/diagnostics.h"
#include "film/syntax.h"

namespace gfc::film {

/// Where the records come from. Only a master list may leave its terminals unwritten.
enum class Origin { drawing, master_list };

/// Puts the start terminal first, and adds the terminals that START and END stand for. Afterwards no terminal has an
/// open link, and an added terminal's tag has an empty span. `whole` is where to report a film that has no start.
void settle_terminals(Records& records, Origin origin, Span whole, Diagnostics& diagnostics);

}  // namespace gfc::film
