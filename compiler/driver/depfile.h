#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/source.h"

namespace gfc::driver {

/// A rule that Make, Ninja and CMake read. Throws Failure for a name with a line end, which none of them could.
std::string depfile_text(const std::vector<Path>& targets, const std::set<Path>& prerequisites);

}  // namespace gfc::driver
