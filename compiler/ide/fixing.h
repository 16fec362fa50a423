#pragma once

#include "project/checked_sources.h"

namespace gfc {

/// What `gfc check --fix` did.
struct Fixing {
  /// A line for each fix that was written.
  std::string notes;
  /// Why files could not be changed, and were passed over.
  std::vector<std::string> failures;
};

/// Applies each evident fix, and those that then come to light. `check` analyses the sources, once for each round.
Fixing fix_sources(const std::function<CheckedSources(Project&)>& check);

}  // namespace gfc
