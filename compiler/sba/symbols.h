#pragma once

#include "base/index.h"
#include "sba/model.h"
#include "sba/syntax.h"

namespace gfc::sba {

/// `step` is null where the line has an error.
void index_line(const Line& line, const MacroAction& action, const Step* step, Index& index);
void index_entry(const Entry& entry, Index& index);

}  // namespace gfc::sba
