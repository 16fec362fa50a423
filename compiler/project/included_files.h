#pragma once

#include <map>
#include <mutex>

#include "core/files.h"

namespace gfc {

class Project;

/// A project's files, whose folders do not list the sources that a walk would pass over as excluded.
class IncludedFiles final : public Files {
 public:
  explicit IncludedFiles(Project& project) : project_(project) {}

  void forget(const Path& folder) { folders_.erase(folder.native()); }

  const Folder& folder(const Path& path) override;

  const SourceFile* source(const Path& path) override;
  std::string bytes(const Path& path) override;
  std::string first_bytes(const Path& path, std::size_t most) override;
  const Folder& flattened(const Path& path) override;
  const SourceFile& stand_in(const Path& path) override;
  Path real_path(const Path& path) override;

 private:
  Project& project_;
  std::mutex mutex_;
  std::map<std::string, Folder> folders_;
};

}  // namespace gfc
