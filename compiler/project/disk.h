#pragma once

#include <deque>
#include <functional>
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

/// The texts that an editor holds, by path. Each takes the place of its file, which need not exist.
using Buffers = std::map<Path, std::string>;

/// The files and folders directly in a folder. One that does not exist has none.
std::vector<Folder::Entry> list_folder(const Path& path);

/// The real disk. Reads each source and folder once, and owns the sources that spans point into.
class Disk final : public Files {
 public:
  const SourceFile* source(const Path& path) override;
  std::string bytes(const Path& path) override;
  std::string first_bytes(const Path& path, std::size_t most) override;
  const Folder& folder(const Path& path) override;
  const Folder& flattened(const Path& path) override;
  const SourceFile& stand_in(const Path& path) override;

  bool is_file(const Path& path);
  /// Every source that has been read.
  std::vector<const SourceFile*> sources();

  /// These three are for an editor, while nothing else uses the disk. The buffers must outlive it.
  void overlay(const Buffers& buffers) { buffers_ = &buffers; }
  /// Destroys a source, so that it is read again.
  void forget(const Path& path) { sources_.erase(path.native()); }
  /// `listener` is told of each file and folder just before it is looked at, whether for the first time or not.
  void listen(std::function<void(const Path&)> listener) { listener_ = std::move(listener); }

 private:
  /// Tells the listener, and gives the path's buffer if it has one.
  const std::string* look_at(const Path& path) const;

  const Buffers* buffers_ = nullptr;
  std::function<void(const Path&)> listener_;
  std::mutex mutex_;
  /// Null for one above the size limit.
  std::map<std::string, std::unique_ptr<SourceFile>> sources_;
  std::map<std::string, SourceFile> stand_ins_;
  std::map<std::string, Folder> folders_;
  /// Taken before `mutex_`.
  std::mutex flattening_;
  std::map<std::string, Folder> flattened_;
  /// What the entries of those point to.
  std::deque<Path> flattened_parts_;
};

}  // namespace gfc
