#pragma once

#include <set>

#include "driver/checking.h"
#include "project/outputs.h"

namespace gfc::driver {

/// The files that a build read, and the folders in which a new one would count.
std::set<Path> prerequisites_of(const std::vector<Path>& outputs, const std::set<Path>& looked_at,
                                const CheckedSources& checked, Files& files);

/// What `--depfile` asks for: a rule that Make, Ninja and CMake read. Throws Failure if it would replace a source.
Output depfile_for(const std::vector<Path>& outputs, std::set<Path> prerequisites, const BuildOptions& options);

}  // namespace gfc::driver
