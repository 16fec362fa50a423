#pragma once

#include "base/diagnostics.h"
#include "film/syntax.h"

namespace gfc::film {

/// Resolves the tags of records whose terminals are settled, and checks links, fan-outs and data.
Film check(Records records, Diagnostics& diagnostics);

}  // namespace gfc::film
