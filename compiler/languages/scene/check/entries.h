#pragma once

#include <span>

#include "core/diagnostics.h"
#include "languages/scene/model.h"
#include "languages/scene/syntax/syntax.h"

namespace gfc::scene {

/// Reads items against the schema of their kind of line, and fills in the defaults. What it passes over, or may have
/// misunderstood, goes into `misread`.
Entry read_entry(std::span<const syntax::Item> items, const LineSchema& schema, Abandoned& misread,
                 Diagnostics& diagnostics);

}  // namespace gfc::scene
