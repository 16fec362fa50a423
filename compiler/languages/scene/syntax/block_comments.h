#pragma once

#include "core/diagnostics.h"

namespace gfc::scene {

/// Warns of each `/* */` comment that G-Engine reads differently from gfc. G-Engine works in whole lines: it skips from
/// one that starts with `/*` through the next other one that has `*/`.
void check_block_comments(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace gfc::scene
