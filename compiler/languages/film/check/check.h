#pragma once

#include "core/diagnostics.h"
#include "languages/film/syntax/syntax.h"

namespace gfc::film {

/// Resolves the tags of records whose terminals are settled, and checks links, fan-outs and data.
Film check(Records records, Diagnostics& diagnostics);

}  // namespace gfc::film
