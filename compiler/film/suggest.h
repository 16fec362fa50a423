#pragma once

#include "base/suggestions.h"
#include "film/lines.h"

namespace gfc::film {

void suggest(const Cursor& cursor, Dialect dialect, Suggestions& suggestions);

}  // namespace gfc::film
