#pragma once

#include <stop_token>
#include <vector>

#include "base/diagnostics.h"

namespace gfc {

class Index;

/// What a parser needs besides its text.
struct ParseContext {
  /// Once a stop is requested, work ends early with a result that is only fit to throw away.
  std::stop_token cancellation;
  Diagnostics diagnostics;
  /// The comments of every file that was parsed.
  std::vector<Span> comments;
  /// Where to note what the names and values mean. Null unless an editor wants to know.
  Index* index = nullptr;
};

}  // namespace gfc
