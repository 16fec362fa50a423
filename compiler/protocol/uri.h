#pragma once

#include <optional>
#include <string>

#include "support/os/paths.h"

namespace gfc {

/// Absent unless it is the `file:` URI of a file on this machine.
std::optional<Path> path_in(std::string_view uri);

}  // namespace gfc
