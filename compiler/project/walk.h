#pragma once

#include <vector>

#include "project/project.h"

namespace gfc {

/// The sources in a folder and below it.
///
/// Passes over what is hidden, what git ignores or gfc.toml excludes, other programs' files, and what gfc has built
/// into the folders below.
std::vector<Path> sources_under(Project& project, const Path& start);
/// The same, or just `path` if that is no folder. Throws Failure where there are none.
std::vector<Path> find_sources(Project& project, const Path& path);

/// The folder's entries without the sources that git ignores or gfc.toml excludes. A folder that is itself excluded was
/// reached on purpose, and keeps them all.
Folder without_excluded_sources(Project& project, const Path& folder);

}  // namespace gfc
