#pragma once

#include <optional>
#include <string>

#include "core/source.h"

namespace gfc::lsp {

/// Gives a text that is built into gfc a read-only file in the user's cache, since an editor can only be sent to a
/// file. Absent where that cannot be written.
std::optional<Path> page_for(const Path& name, std::string_view text);

}  // namespace gfc::lsp
