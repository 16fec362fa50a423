#pragma once

#include "base/parse_context.h"

namespace gfc::sba {

struct Line {
  Span name;
  /// An argument that is left empty has an empty span.
  std::vector<Span> arguments;
};

std::vector<Line> parse(const SourceFile& file, ParseContext& context);

}  // namespace gfc::sba
