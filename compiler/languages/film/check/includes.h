#pragma once

#include "core/language.h"

namespace gfc::film {

/// A film's own file, and then all that it includes, in the order of their records.
struct Parts {
  std::vector<const SourceFile*> files;
  /// False after a diagnostic for a file that is left out.
  bool is_whole = true;
};

/// Follows `INCLUDE` lines, depth first. A file that is named twice comes once.
Parts follow_includes(const SourceFile& film, Files& files, const Settings& settings, Diagnostics& diagnostics);
/// The files that a film includes, directly or not. It reports nothing, and leaves out those that cannot be included.
std::vector<Path> included_paths(const Path& film, Files& files, const Settings& settings);

}  // namespace gfc::film
