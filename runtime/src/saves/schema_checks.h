#pragma once

#include <gfc/schema.h>

namespace gfc::runtime::sbl {

/// Whether every index and offset is in range, so that the rest of the runtime can follow them without checking.
bool is_sound(const Record& record);
bool is_sound(const Schema& schema);

}  // namespace gfc::runtime::sbl
