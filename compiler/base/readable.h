#pragma once

#include "base/diagnostics.h"

namespace gfc {

/// Whether the file is text in its encoding. If it is not, this reports the first byte that shows it. Whoever takes a
/// file from `Files::source` asks this before reading its text.
bool require_text(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace gfc
