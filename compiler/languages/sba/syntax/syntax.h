#pragma once

#include <optional>
#include <vector>

#include "core/source.h"

/// Scripts and metadata as they are written.
namespace gfc::sba {

/// A line of a script.
struct Line {
  Span name;
  /// An argument that is left empty has an empty span.
  std::vector<Span> arguments;
};

/// A line of a .meta file.
struct Entry {
  Span key;
  /// Absent where there is no `=` or `:`, and empty where nothing follows that.
  std::optional<Span> value;
};

}  // namespace gfc::sba
