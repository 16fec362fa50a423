#pragma once

#include <array>
#include <csignal>
#include <string_view>
#include <sys/stat.h>
#include <vector>

#include "base/source.h"

namespace gfc {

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

/// Files that are written under temporary names beside their places, and moved there when all are whole.
///
/// What is not committed is removed with it, as are the folders made for that. What a killed gfc left goes with the
/// next write to its folder. While it lives, Ctrl-C and its like wait. Only one may live at a time.
class Staging {
 public:
  Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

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

}  // namespace gfc
