#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "core/files.h"
#include "support/failure.h"
#include "support/os/paths.h"

namespace gfc {

/// The texts that an editor holds, by path, in UTF-8 whatever their files' encodings. Each takes the place of its file,
/// which need not exist.
using Buffers = std::map<Path, std::string>;

/// The real disk. Reads each source and folder once, and owns the sources that spans point into.
class Disk final : public Files {
 public:
  /// Gives the encoding of a source that has no byte order mark.
  using Encodings = std::function<std::string_view(const Path&)>;

  explicit Disk(Encodings encodings = [](const Path&) { return utf8; }) : encodings_(std::move(encodings)) {}

  const SourceFile* source(const Path& path) override;
  std::string bytes(const Path& path) override;
  std::string first_bytes(const Path& path, std::size_t most) override;
  const Folder& folder(const Path& path) override;
  const Folder& flattened(const Path& path) override;
  const SourceFile& stand_in(const Path& path) override;
  Path real_path(const Path& path) override;

  bool is_file(const Path& path);
  /// Another disk with the same encodings and buffers, which has read nothing and has no listener.
  std::unique_ptr<Disk> fresh_view() const;
  /// Every source that has been read.
  std::vector<const SourceFile*> sources();

  /// These are for an editor, while nothing else uses the disk. The buffers must outlive it.
  void overlay(const Buffers& buffers) { buffers_ = &buffers; }
  /// Whether it has been read as a source, and would give the same text again.
  bool is_current(const Path& path);
  /// Destroys a source or a listing, so that it is read again. Gives the flattened folders that go with it.
  std::vector<Path> forget(const Path& path);
  /// `listener` is told of each file and folder just before it is looked at, whether for the first time or not. Only
  /// one thread calls it at a time.
  void listen(std::function<void(const Path&)> listener) { listener_ = std::move(listener); }

 private:
  struct Flattened {
    /// What the entries point to.
    std::set<Path> parts;
    Folder files;
  };

  /// Null for one above the size limit.
  std::unique_ptr<SourceFile> read_source(const Path& path) const;
  /// Tells the listener, and gives the path's buffer if it has one.
  const std::string* look_at(const Path& path) const;

  Encodings encodings_;
  const Buffers* buffers_ = nullptr;
  std::function<void(const Path&)> listener_;
  mutable std::mutex listening_;
  std::mutex mutex_;
  /// Null for one above the size limit.
  std::map<std::string, std::unique_ptr<SourceFile>> sources_;
  std::map<std::string, SourceFile> stand_ins_;
  std::map<std::string, Folder> folders_;
  /// Taken before `mutex_`.
  std::mutex flattening_;
  std::map<std::string, Flattened> flattened_;
};

}  // namespace gfc
