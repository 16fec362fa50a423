#pragma once

#include <optional>
#include <vector>

#include <gfc/sheep.h>

#include "base/source.h"

/// A scene as it is written.
namespace gfc::scene::syntax {

struct Item {
  Span key;
  /// Absent where there is no `=`; empty where nothing follows it.
  std::optional<Span> value;

  Span span() const { return key.through(value.value_or(key)); }
};

using Line = std::vector<Item>;

/// A step of a condition in postfix, with the token that it comes from.
struct Step {
  runtime::sheep::Step step;
  Span span;
};

struct Section {
  /// Absent for lines above the first header, and under a header that could not be read.
  std::optional<Span> name;
  std::vector<Step> condition;
  std::vector<Line> lines;
};

}  // namespace gfc::scene::syntax
