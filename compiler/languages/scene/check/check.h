#pragma once

#include "core/diagnostics.h"
#include "languages/scene/model.h"
#include "languages/scene/syntax/syntax.h"
#include "languages/scene/timeblocks.h"

namespace gfc::scene {

/// Checks what can be told from one line at a time.
Scene check(const SourceFile& source, syntax::Scene written, const Timeblocks& timeblocks, Diagnostics& diagnostics);

/// Whether a line of MODELS is for a model with a file of its own.
bool is_prop(const Entry& model);

}  // namespace gfc::scene
