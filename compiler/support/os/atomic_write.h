#pragma once

#include <array>
#include <csignal>
#include <string_view>
#include <sys/stat.h>
#include <vector>

#include "support/os/paths.h"

namespace gfc::os {

/// A file that is open for writing. Its methods throw Failure, and name the file as `shown`.
class WritableFile {
 public:
  /// Takes over what `open` gave, and throws if that failed.
  WritableFile(int descriptor, Path shown);
  WritableFile(const WritableFile&) = delete;
  WritableFile& operator=(const WritableFile&) = delete;
  ~WritableFile();

  int descriptor() const { return descriptor_; }
  /// Takes the outcome of a system call.
  void require(bool has_succeeded) const;
  void write(std::string_view bytes) const;
  /// Some disks tell of a failed write only here.
  void close();

 private:
  int descriptor_;
  Path shown_;
};

/// Writes several files so that a failure leaves all of the old ones: each is written under a temporary name beside its
/// place, and they are renamed when all are whole. Every file that gfc writes goes through it.
///
/// What is not committed is removed with it, as are the folders made for that. What a killed gfc left goes with the
/// next write to its folder. While it lives, Ctrl-C and its like wait. Only one may live at a time.
class AtomicWrite {
 public:
  AtomicWrite();
  AtomicWrite(const AtomicWrite&) = delete;
  AtomicWrite& operator=(const AtomicWrite&) = delete;
  ~AtomicWrite();

  /// Follows a symbolic link. With a `model`, the file takes its permissions and if possible its owner, and is on the
  /// disk before this returns. Gives the temporary name.
  Path add(const Path& path, std::string_view bytes, const struct stat* model = nullptr);
  /// The folders that this leaves empty go with the file, up to but not including `top`.
  void add_removal(const Path& path, const Path& top);
  /// In the order in which they were added.
  void commit();
  /// With any that are missing above it.
  void make_folder(const Path& folder);
  /// A name beside `place` that nothing has. Whatever is left under it is removed.
  Path temporary_beside(const Path& place);

 private:
  static constexpr std::array requests_to_end{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

  struct Staged {
    /// Empty for a removal.
    Path temporary;
    Path place;
    /// For a removal.
    Path top;
  };

  std::array<struct sigaction, requests_to_end.size()> usual_actions_{};
  std::vector<Path> temporaries_;
  std::vector<Path> new_folders_;
  std::vector<Staged> files_;
};

/// Keeps other gfc processes out of a folder while it lives. On a disk that has no locks, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const Path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

bool is_read_only(const Path& path);

/// Gives a file new contents in one step, and keeps its permissions, its owner and its hard links. Gives false, and
/// changes nothing, if the file no longer holds `old_bytes`.
bool replace_contents(const Path& path, std::string_view old_bytes, std::string_view new_bytes);

}  // namespace gfc::os
