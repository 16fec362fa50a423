#pragma once

#include <vector>

#include "core/parse_context.h"

namespace gfc {

/// What a line of a comment says to gfc.
struct Directive {
  enum class Kind { allow, test };

  Kind kind;
  /// From `gfc:` to the end of the line, or of the comment.
  Span span;
  /// What follows `allow` or `test`.
  Span rest;
};

/// Those in the context's comments, in order. A misspelt `allow` is reported, and what looks meant as a test is one.
std::vector<Directive> find_directives(ParseContext& context);

}  // namespace gfc
