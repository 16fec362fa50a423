#include "project/included_files.h"

#include "project/walk.h"

namespace gfc {

const Folder& IncludedFiles::folder(const Path& path) {
  // The disk's listener must hear of each use.
  project_.files().folder(path);
  const std::scoped_lock lock(mutex_);
  if (const auto found = folders_.find(path.native()); found != folders_.end()) return found->second;
  return folders_.emplace(path.native(), without_excluded_sources(project_, path)).first->second;
}

const SourceFile* IncludedFiles::source(const Path& path) { return project_.files().source(path); }

std::string IncludedFiles::bytes(const Path& path) { return project_.files().bytes(path); }

std::string IncludedFiles::first_bytes(const Path& path, std::size_t most) {
  return project_.files().first_bytes(path, most);
}

const Folder& IncludedFiles::flattened(const Path& path) { return project_.files().flattened(path); }

const SourceFile& IncludedFiles::stand_in(const Path& path) { return project_.files().stand_in(path); }

Path IncludedFiles::real_path(const Path& path) { return project_.files().real_path(path); }

}  // namespace gfc
