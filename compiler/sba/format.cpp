#include "sba/format.h"

#include "base/layout.h"
#include "sba/parse.h"

namespace gfc::sba {

std::vector<Edit> format_script(const SourceFile& file, ParseContext& context) {
  parse(file, context);
  Layout layout(file, lex(file));
  for (const LayoutLine& line : layout.lines()) {
    for (std::size_t i = 1; i < line.pieces.size(); ++i) {
      Piece& piece = line.pieces[i];
      if (piece.is(":") || (piece.is(",") && !line.pieces[i - 1].is(":"))) piece.spaces = 0;
    }
  }
  return layout.edits();
}

std::vector<Edit> format_metadata(const SourceFile& file, ParseContext& context) {
  parse_metadata(file, context);
  Layout layout(file, lex_metadata(file));
  for (const LayoutLine& line : layout.lines()) {
    // The key, its separator, and then the pieces of one value.
    if (line.pieces.size() > 1 && line.pieces[1].is(":")) line.pieces[1].spaces = 0;
    for (std::size_t i = 3; i < line.pieces.size(); ++i) line.pieces[i].keeps_gap = true;
  }
  return layout.edits();
}

}  // namespace gfc::sba
