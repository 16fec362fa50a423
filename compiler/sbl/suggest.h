#pragma once

#include "base/suggestions.h"
#include "sbl/check.h"

namespace gfc::sbl {

void suggest(const Cursor& cursor, const Options& options, Suggestions& suggestions);

}  // namespace gfc::sbl
