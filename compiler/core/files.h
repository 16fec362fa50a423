#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/source.h"

namespace gfc {

/// Whether it is that file or folder, or lies below it.
bool lies_in(const Path& path, const Path& folder);

/// The names in one folder, searchable without regard to case, or to how an accent is stored.
class Folder {
 public:
  struct Entry {
    std::string name;
    bool is_folder = false;
    /// The name's `key_of`.
    std::string lowered;
    /// In a flattened folder, the one that really holds it.
    const Path* folder = nullptr;
  };

  /// What all the spellings of a name have in common. It may differ from the name in length.
  static std::string key_of(std::string_view name);

  explicit Folder(std::vector<Entry> entries);

  std::span<const Entry> entries() const { return entries_; }
  std::span<const Entry> starting_with(std::string_view prefix) const;
  /// An exact match wins over one that differs in case.
  const Entry* find(std::string_view name) const;

 private:
  std::vector<Entry> entries_;
};

/// A language's read-only view of the disk. Safe to use from several threads. Paths are absolute.
class Files {
 public:
  virtual ~Files() = default;

  /// These three throw Failure where the file cannot be read. `source` gives null for a file above the size limit.
  virtual const SourceFile* source(const Path& path) = 0;
  virtual std::string bytes(const Path& path) = 0;
  virtual std::string first_bytes(const Path& path, std::size_t most) = 0;
  /// A folder that does not exist is empty.
  virtual const Folder& folder(const Path& path) = 0;
  /// The files in a folder and in those below it, as if all lay in one. It follows links, and skips hidden folders.
  virtual const Folder& flattened(const Path& path) = 0;
  /// An empty source of this path, as a place for a file that is not read as text, or for a folder.
  virtual const SourceFile& stand_in(const Path& path) = 0;
  /// With every symbolic link resolved, as far as the path exists.
  virtual Path real_path(const Path& path) = 0;

  /// Finds a file by a relative name as DOS would: in any case, and with either kind of slash.
  std::optional<Path> find(Path base, std::string_view name);
  /// The same for a folder, whose name may also be absolute.
  std::optional<Path> find_folder(Path base, std::string_view name);
  /// Finds the file of the same stem beside `path` that has this extension.
  std::optional<Path> sibling(const Path& path, std::string_view extension);
  /// False only for a readable file that is binary or XML.
  bool may_be_plain_text(const Path& path);
};

}  // namespace gfc
