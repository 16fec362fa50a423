#pragma once

#include <string>
#include <vector>

#include "core/source.h"

namespace gfc {

/// A pattern of gfc.toml, which lies in the folder `base`. It is written as in a .gitignore, but may start with `./`.
class Glob {
 public:
  Glob(Path base, std::string_view pattern);

  bool matches(const Path& path, bool is_folder) const;
  /// Whether it matches this file or any folder that the file is in.
  bool covers(const Path& file) const;
  /// It starts with `!`, and so takes back what earlier patterns matched.
  bool is_exception() const { return is_exception_; }

 private:
  Path base_;
  std::vector<std::string> segments_;
  bool only_folders_;
  bool is_exception_;
};

using Globs = std::vector<Glob>;

/// In these two, the last pattern that applies decides.
bool matches(const Globs& globs, const Path& path, bool is_folder);
bool covers(const Globs& globs, const Path& file);

}  // namespace gfc
