#include "core/formatter.h"
#include "languages/sba/ide/ide.h"
#include "languages/sba/syntax/parse.h"

namespace gfc::sba {

std::vector<Edit> format_script(const SourceFile& file, ParseContext& context) {
  parse(file, context);
  Formatter formatter(file, lex(file));
  for (const FormattedLine& line : formatter.lines()) {
    for (std::size_t i = 1; i < line.pieces.size(); ++i) {
      Piece& piece = line.pieces[i];
      if (piece.is(":") || (piece.is(",") && !line.pieces[i - 1].is(":"))) piece.spaces = 0;
    }
  }
  return formatter.edits();
}

std::vector<Edit> format_metadata(const SourceFile& file, ParseContext& context) {
  parse_metadata(file, context);
  Formatter formatter(file, lex_metadata(file));
  for (const FormattedLine& line : formatter.lines()) {
    // The key, its separator, and then the pieces of one value.
    if (line.pieces.size() > 1 && line.pieces[1].is(":")) line.pieces[1].spaces = 0;
    for (std::size_t i = 3; i < line.pieces.size(); ++i) line.pieces[i].keeps_gap = true;
  }
  return formatter.edits();
}

}  // namespace gfc::sba
