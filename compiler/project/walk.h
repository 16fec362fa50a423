#pragma once

#include <vector>

#include "project/project.h"

namespace gfc {

/// A folder that holds a file of this name is one that gfc made for its outputs.
inline constexpr std::string_view output_folder_marker = ".gfc-output";

inline constexpr std::string_view ignore_file_name = ".gitignore";

/// The sources in a folder and below it.
///
/// Passes over what is hidden, what .gitignore or gfc.toml excludes, output folders, and other programs' files.
std::vector<Path> sources_under(Project& project, const Path& start);
/// The same, or just `path` if that is no folder. Throws Failure where there are none.
std::vector<Path> find_sources(Project& project, const Path& path);

/// The folder's entries without the sources that .gitignore or gfc.toml excludes. A folder that is itself excluded was
/// reached on purpose, and keeps them all.
Folder without_excluded_sources(Project& project, const Path& folder);

}  // namespace gfc
