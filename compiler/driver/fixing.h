#pragma once

#include "driver/commands.h"

namespace gfc::driver {

struct Fixing {
  bool has_changed_files = false;
  /// A file could not be changed, and was passed over.
  bool has_failed = false;
};

/// Applies each evident fix, and those that then come to light, to the sources that the options name. It tells of each
/// fix and each failure on standard error.
Fixing fix_sources(const CheckOptions& options);

}  // namespace gfc::driver
