#pragma once

#include "base/diagnostics.h"
#include "scene/model.h"
#include "scene/syntax.h"
#include "scene/timeblocks.h"

namespace gfc::scene {

/// Checks what can be told from one line at a time.
Scene check(const SourceFile& source, syntax::Scene written, const Timeblocks& timeblocks, Diagnostics& diagnostics);

/// Whether a line of MODELS is for a model with a file of its own.
bool is_prop(const Entry& model);

}  // namespace gfc::scene
