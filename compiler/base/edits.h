#pragma once

#include <span>

#include "base/diagnostics.h"

/// Applying edits, which are of one file, in order, and do not overlap.
namespace gfc {

std::string edited_text(std::string_view text, std::span<const Edit> edits);

}  // namespace gfc
