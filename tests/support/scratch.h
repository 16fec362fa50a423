#pragma once

#include "support/process.h"

namespace gfc::test {

std::string read_file(const Path& path);
/// The files in a folder and below it, relative to it, sorted.
std::vector<std::string> files_under(const Path& folder);

/// A temporary folder, removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const Path& path() const { return path_; }
  /// Returns the file's whole path.
  Path write(const Path& name, std::string_view bytes) const;
  std::string read(const Path& name) const { return read_file(path_ / name); }
  void copy_in(const Path& folder, const Path& name) const;

  /// Runs gfc in this folder.
  Finished gfc(std::vector<std::string> arguments) const;
  /// Runs a shell command in this folder, with gfc on PATH, and `cc` and `c++` for the project's compilers. These
  /// find gfc's libraries and their headers as if they were installed.
  Finished shell(const std::string& command) const;

 private:
  Path path_;
};

}  // namespace gfc::test
