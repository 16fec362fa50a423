#pragma once

#include "base/suggestions.h"

namespace gfc::movie {

void suggest(const Cursor& cursor, Suggestions& suggestions);

}  // namespace gfc::movie
