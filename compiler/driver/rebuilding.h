#pragma once

#include <functional>

#include "options/options.h"
#include "project/checked_sources.h"
#include "project/output/output_folder.h"

namespace gfc::driver {

/// Prints the diagnostics, and adds to a build all that is to be written. `looked_at` grows as the project reads.
using BuildPlanner =
    std::function<void(Build& build, const CheckedSources& checked, Project& project, const std::set<Path>& looked_at)>;

/// `gfc build --watch`, which returns on Ctrl-C. It throws Failure only if a PATH has no sources at the start, or if
/// standard output is closed.
void keep_building(const Arguments& arguments, const BuildPlanner& plan);

}  // namespace gfc::driver
