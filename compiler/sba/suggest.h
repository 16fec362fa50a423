#pragma once

#include "base/suggestions.h"

namespace gfc::sba {

void suggest_in_script(const Cursor& cursor, Suggestions& suggestions);
void suggest_in_metadata(const Cursor& cursor, Suggestions& suggestions);

}  // namespace gfc::sba
