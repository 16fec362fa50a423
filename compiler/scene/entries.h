#pragma once

#include <span>

#include "base/diagnostics.h"
#include "scene/model.h"
#include "scene/syntax.h"

namespace gfc::scene {

/// Reads items against the schema of their kind of line, and fills in the defaults.
Entry read_entry(std::span<const syntax::Item> items, const LineSchema& schema, Diagnostics& diagnostics);

}  // namespace gfc::scene
