#pragma once

#include <stop_token>
#include <vector>

#include "base/diagnostics.h"

namespace gfc {

/// What a parser needs besides its text.
struct ParseContext {
  /// Once a stop is requested, work ends early with a result that is only fit to throw away.
  std::stop_token cancellation;
  Diagnostics diagnostics;
  /// The comments of every file that was parsed.
  std::vector<Span> comments;
};

}  // namespace gfc
