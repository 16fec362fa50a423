#pragma once

#include <string>
#include <vector>

#include "base/source.h"

namespace gfc {

/// A pattern with the meaning that it would have in a .gitignore in the folder `base`.
class Glob {
 public:
  Glob(Path base, std::string_view pattern);

  bool matches(const Path& path, bool is_folder) const;
  /// Whether it matches this file or any folder that the file is in.
  bool covers(const Path& file) const;

 private:
  Path base_;
  std::vector<std::string> segments_;
  bool only_folders_;
};

}  // namespace gfc
