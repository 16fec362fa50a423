#pragma once

#include "base/suggestions.h"

namespace gfc::scene {

void suggest(const Cursor& cursor, Suggestions& suggestions);

}  // namespace gfc::scene
