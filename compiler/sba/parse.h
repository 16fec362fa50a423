#pragma once

#include <optional>

#include "base/parse_context.h"
#include "base/tokens.h"

namespace gfc::sba {

struct Line {
  Span name;
  /// An argument that is left empty has an empty span.
  std::vector<Span> arguments;
};

std::vector<Line> parse(const SourceFile& file, ParseContext& context);

/// A line of a .meta file.
struct Entry {
  Span key;
  /// Absent where there is no `=` or `:`, and empty where nothing follows that.
  std::optional<Span> value;
};

std::vector<Entry> parse_metadata(const SourceFile& file, ParseContext& context);

/// An argument or a value, without its quotes if it has any.
std::string text_of(Span written);

Tokens lex(const SourceFile& file);
Tokens lex_metadata(const SourceFile& file);

}  // namespace gfc::sba
