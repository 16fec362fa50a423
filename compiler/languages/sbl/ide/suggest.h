#pragma once

#include "core/suggestions.h"
#include "languages/sbl/check/check.h"

namespace gfc::sbl {

void suggest(const Cursor& cursor, const Options& options, Suggestions& suggestions);

}  // namespace gfc::sbl
