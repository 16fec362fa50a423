#pragma once

#include "ir/debug_info.h"

namespace gfc::ir {

/// C99 that does what the object file of a flat module does, with the same bytes in each monster. It holds its own
/// copy of the header, so it needs no other file.
std::string write_c_source(const Module& flat, DebugInfo debug_info = DebugInfo::none);

}  // namespace gfc::ir
