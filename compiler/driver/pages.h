#pragma once

#include "driver/commands.h"
#include "preview/page.h"

namespace gfc::driver {

/// Prints the page's diagnostics, and writes it whatever they are, since it shows them too. An `output` of `-` is
/// standard output.
Status publish(preview::Page& page, const std::string& output, Project& project, bool only_data = false);

}  // namespace gfc::driver
