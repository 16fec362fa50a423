#include "project/glob.h"

#include <algorithm>
#include <fnmatch.h>

namespace gfc {

Glob::Glob(Path base, std::string_view pattern)
    : base_(std::move(base)), only_folders_(pattern.ends_with('/')), is_exception_(pattern.starts_with('!')) {
  if (is_exception_) pattern.remove_prefix(1);
  if (only_folders_) pattern.remove_suffix(1);
  if (pattern.empty()) return;
  if (pattern.find('/') == std::string_view::npos) segments_.emplace_back("**");
  for (const Path& segment : Path(pattern).relative_path()) {
    if (segment != ".") segments_.push_back(segment.string());
  }
  // `old/**` is what lies inside `old`, and not the folder itself.
  if (!segments_.empty() && segments_.back() == "**") segments_.emplace_back("*");
}

bool Glob::matches(const Path& path, bool is_folder) const {
  if (only_folders_ && !is_folder) return false;
  // reached[i]: the first i segments can match the names so far.
  std::vector<bool> reached(segments_.size() + 1);
  reached[0] = true;
  for (const Path& name : path.lexically_relative(base_)) {
    if (name == "..") return false;
    std::vector<bool> next(reached.size());
    for (std::size_t i = 0; i < segments_.size(); ++i) {
      if (!reached[i]) continue;
      if (segments_[i] == "**") {
        next[i] = true;
        reached[i + 1] = true;
      } else if (fnmatch(segments_[i].c_str(), name.c_str(), 0) == 0) {
        next[i + 1] = true;
      }
    }
    reached = std::move(next);
  }
  return reached.back();
}

bool Glob::covers(const Path& file) const {
  for (Path path = file; path != base_ && path.has_relative_path(); path = path.parent_path()) {
    if (matches(path, path != file)) return true;
  }
  return false;
}

bool matches(const Globs& globs, const Path& path, bool is_folder) {
  const auto last =
      std::find_if(globs.rbegin(), globs.rend(), [&](const Glob& glob) { return glob.matches(path, is_folder); });
  return last != globs.rend() && !last->is_exception();
}

bool covers(const Globs& globs, const Path& file) {
  const auto last = std::find_if(globs.rbegin(), globs.rend(), [&](const Glob& glob) { return glob.covers(file); });
  return last != globs.rend() && !last->is_exception();
}

}  // namespace gfc
