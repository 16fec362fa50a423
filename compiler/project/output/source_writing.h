#pragma once

#include "core/source.h"

namespace gfc {

/// Gives a source a new text, and keeps its encoding, its permissions, its owner and its links. Throws Failure, and
/// leaves it as it was, if it is read-only, no longer holds `old_text`, or could not hold the new text.
void replace_source(const Path& path, std::string_view old_text, std::string_view new_text, std::string_view encoding);

}  // namespace gfc
