#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/source.h"
#include "support/os/reading.h"

namespace gfc {

/// A folder's names, sorted, each subfolder's with a slash. Hidden ones are left out, since editors keep such files
/// beside those that they have open. A folder that cannot be listed has none.
std::vector<std::string> visible_entries(const Path& folder);

/// Finds out what has changed on the disk by looking again, so it needs no help from the system or an editor.
class DiskWatch {
 public:
  struct Changes {
    /// Files that were written, made or removed.
    std::vector<Path> files;
    /// Those that have gained or lost something that a walk would see.
    std::vector<Path> folders;
  };

  /// Call this just before a file or a folder is read. It need not exist.
  void note(const Path& path);
  /// Since each was noted, or since the last call.
  Changes take_changes();
  /// The same for only these, where they have been noted.
  Changes take_changes(const std::vector<Path>& paths);
  /// Says that we have just written or removed these files ourselves, so that neither they nor the folders that came or
  /// went with them count as changes.
  void accept(const std::vector<Path>& files);
  void forget_all_but(const std::set<Path>& paths);

 private:
  struct Seen {
    /// Absent where there is no such file.
    std::optional<os::FileStamp> stamp;
    /// It had only just changed, so that a second change might have left the same stamp.
    bool was_fresh = false;
    /// Of a folder.
    std::vector<std::string> entries;
  };

  static Seen look_at(const std::string& path);
  static void look_again(const std::string& path, Seen& seen, Changes& changes);

  std::unordered_map<std::string, Seen> seen_;
};

}  // namespace gfc
