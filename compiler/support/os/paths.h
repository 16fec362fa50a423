#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/failure.h"

namespace gfc {

/// Converts between the paths that users type and read, and the absolute ones that gfc works with.

using Path = std::filesystem::path;

/// Throws Failure for an empty path.
Path absolute_path(const Path& path);

/// Relative to the working folder if it lies under it, and otherwise absolute.
std::string display_path(const Path& path);

/// A `file:` URI, or for a relative path a relative reference.
std::string uri_of(const Path& path);

/// "cannot `verb` `path`: …", with the system's words for `error_number`.
Failure file_failure(std::string_view verb, const Path& path, int error_number);

}  // namespace gfc
