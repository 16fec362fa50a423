#pragma once

#include <optional>
#include <vector>

#include <gfc/sheep.h>

#include "core/abandoned.h"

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
  /// Absent where there is no condition. Where there is one and it has a mistake, it has no steps.
  std::optional<Span> condition_text;
  std::vector<Step> condition;
  /// Words that trail the header.
  std::optional<Span> ignored;
  std::vector<Line> lines;
};

struct Scene {
  std::vector<Section> sections;
  Abandoned abandoned;
};

}  // namespace gfc::scene::syntax
