#pragma once

#include "core/source.h"
#include "support/text.h"

namespace gfc {

/// The spaces and tabs that start the line on which `place` begins.
inline Span indentation_at(Span place) {
  const Span line = place.file->line(place.file->line_of(place.begin));
  return line.of(line.text().substr(0, line.text().find_first_not_of(" \t")));
}

/// A closed string literal without its quotes, which may be curly.
inline Span inside_quotes(Span literal) {
  const std::uint32_t quote = first_code_point(literal.text()).size;
  return {literal.file, literal.begin + quote, literal.end - quote};
}

}  // namespace gfc
