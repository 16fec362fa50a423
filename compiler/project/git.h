#pragma once

#include <optional>
#include <set>

#include "project/disk.h"

/// Asks git which files it ignores, so that gfc agrees with it on every pattern and never ignores a tracked file.
namespace gfc::git {

inline constexpr std::string_view ignore_file_name = ".gitignore";

struct Ignored {
  /// Files and folders. What lies in an ignored folder need not be listed.
  std::set<std::string> paths;
  /// The repository's list of tracked files, on which the answer depends. Empty outside a repository.
  Path index;

  bool contains(const Path& path) const { return paths.contains(path.native()); }
};

bool is_repository(const Path& folder);
/// Whether a change to this file can change what is ignored.
bool decides_what_is_ignored(const Path& file);

/// What git ignores in a folder and below it, as far as the next repository or symbolic link.
///
/// Outside a repository, the .gitignore files from `project_root` down to the folder count as they would in a new
/// repository. If there are none, the result is empty, and the caller should ask again where it meets one.
///
/// A folder that is itself ignored was reached on purpose, so nothing in it is. Nor is anything ignored where git is
/// not installed or cannot read the repository, since passing over a source does more harm than checking one too many.
std::optional<Ignored> ignored_in(const Path& folder, const Path& project_root, Disk& disk);

}  // namespace gfc::git
