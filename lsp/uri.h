#pragma once

#include <optional>
#include <string>

#include "base/source.h"

namespace gfc::lsp {

/// Absent unless it is the `file:` URI of a file on this machine.
std::optional<Path> path_in(std::string_view uri);
/// For a relative path, a relative reference.
std::string uri_of(const Path& path);

}  // namespace gfc::lsp
