#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/os/paths.h"

namespace gfc::os {

/// Reads files and folders for `Disk`, and for those that watch it. What cannot be read throws Failure.

/// Gives nothing once the file proves longer than `limit`. If the file changes meanwhile, it starts again, so that the
/// result is never part of one text and part of another.
std::optional<std::string> read_file(const Path& path, std::size_t limit);
std::string read_start(const Path& path, std::size_t most_bytes);

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

/// The files and folders directly in a folder. One that does not exist has none.
std::vector<FolderEntry> list_folder(const Path& path);

/// A device and a file's number on it, which all of the file's names share.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

/// What changes whenever a file or a folder does.
struct FileStamp {
  FileIdentity identity;
  std::int64_t size;
  std::chrono::nanoseconds changed;
  bool is_folder;

  bool operator==(const FileStamp&) const = default;
};

/// These two give nothing if there is no such file.
std::optional<FileStamp> stamp_of(const std::string& path);
std::optional<FileIdentity> identity_of(const Path& path);

}  // namespace gfc::os
