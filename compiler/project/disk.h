#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "base/failure.h"
#include "base/files.h"

namespace gfc {

Path absolute_path(const Path& path);
/// Whether it is that file or folder, or lies below it.
bool lies_in(const Path& path, const Path& folder);
/// Relative to the working folder where it lies under it.
std::string display_path(const Path& path);
/// "cannot `verb` `path`: …", with the system's words for `error_number`.
Failure file_failure(std::string_view verb, const Path& path, int error_number);

/// The real disk. Reads each source and folder once, and owns the sources that spans point into.
class Disk final : public Files {
 public:
  const SourceFile* source(const Path& path) override;
  std::string bytes(const Path& path) override;
  std::string first_bytes(const Path& path, std::size_t most) override;
  const Folder& folder(const Path& path) override;
  const Folder& flattened(const Path& path) override;
  const SourceFile& stand_in(const Path& path) override;

  /// Every source that has been read.
  std::vector<const SourceFile*> sources();

 private:
  std::mutex mutex_;
  /// Null for one above the size limit.
  std::map<std::string, std::unique_ptr<SourceFile>> sources_;
  std::map<std::string, SourceFile> stand_ins_;
  std::map<std::string, Folder> folders_;
  /// Taken before `mutex_`.
  std::mutex flattening_;
  std::map<std::string, Folder> flattened_;
};

}  // namespace gfc
