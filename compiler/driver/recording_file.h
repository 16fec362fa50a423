#pragma once

#include "core/source.h"
#include "options/options.h"

namespace gfc::driver {

/// Where `--record` is to write, if it is given. Throws Failure for a name that gfc would not open as a recording, so
/// no source or output of another kind is ever replaced.
std::optional<Path> recording_file_in(const Arguments& arguments);

}  // namespace gfc::driver
