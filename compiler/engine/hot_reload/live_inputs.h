#pragma once

#include <map>
#include <set>

#include "project/disk_watch.h"

namespace gfc::engine {

/// The files and folders that one load looked at, or looked for, so that a game can ask whether to load again.
class LiveInputs {
 public:
  /// Call this just before a file or a folder is read. It need not exist.
  void note(const Path& path);
  /// From now on, only entries with these names count in a folder, in any letter case. Otherwise all do.
  void watch_only_entries(const std::vector<std::string>& names);

  /// Whether any of them differs now from what it was when noted. It reads only those whose time stamps have changed.
  bool differ();

 private:
  struct Contents {
    /// Absent where there is no file that can be read.
    std::optional<std::size_t> hash;
    /// Of a folder.
    std::vector<std::string> entries;
  };

  static Contents contents_of(const Path& path);
  bool is_as_noted(const Path& path) const;

  DiskWatch watch_;
  std::map<Path, Contents> noted_;
  std::optional<std::set<std::string>> watched_entries_;
  std::set<Path> differing_;
};

}  // namespace gfc::engine
