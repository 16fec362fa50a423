#pragma once

#include <stop_token>
#include <vector>

#include "core/diagnostics.h"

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

/// Whether the file is text in its encoding. If it is not, this reports the first byte that shows it. Whoever takes a
/// file from `Files::source` asks this before reading its text.
bool require_text(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace gfc
