#include <algorithm>

#include "core/formatter.h"
#include "languages/movie/ide/ide.h"
#include "languages/movie/syntax/parse.h"

namespace gfc::movie {
namespace {

int nesting_of(const Piece& piece) {
  return piece.is("{") || piece.is("(") ? 1 : piece.is("}") || piece.is(")") ? -1 : 0;
}

void indent(std::span<FormattedLine> lines) {
  // For each open bracket, the indentation of its line.
  std::vector<std::size_t> open;
  for (FormattedLine& line : lines) {
    if (!open.empty()) {
      line.comment_indentation = open.back() + Formatter::indentation_step;
      line.indentation = nesting_of(line.pieces.front()) < 0 ? open.back() : *line.comment_indentation;
    }
    for (const Piece& piece : line.pieces) {
      if (nesting_of(piece) > 0) open.push_back(line.indentation);
      if (nesting_of(piece) < 0) open.pop_back();
    }
  }
}

void space(std::span<Piece> pieces) {
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    if (pieces[i - 1].is("(") || pieces[i].is(")") || pieces[i].is(",")) pieces[i].spaces = 0;
    // A slash ends the name before it, which takes in the gap.
    pieces[i].keeps_gap = pieces[i].is("/") && pieces[i - 1].is_name();
  }
}

/// Where the block opens, after a keyword and a name or a time.
std::size_t brace_index(const FormattedLine& line) { return line.pieces.size() > 2 && line.pieces[2].is("/") ? 3 : 2; }

/// Such as `time 3 { zoom 40 }`.
bool is_one_line_item(const FormattedLine& line, std::string_view keyword) {
  const std::span<const Piece> pieces = line.pieces;
  return line.indentation == 0 && pieces.size() > 3 && pieces[0].is(keyword) && pieces[brace_index(line)].is("{") &&
         pieces.back().is("}");
}

/// The keyword that starts each setting of a one-line stream.
std::vector<Piece*> settings_of(const FormattedLine& stream) {
  std::vector<Piece*> keywords;
  int depth = 0;
  bool is_value = false;
  for (Piece& piece : stream.pieces) {
    depth += nesting_of(piece);
    if (depth != 1 || piece.kind == Token::Kind::punctuation) continue;
    if (!is_value) keywords.push_back(&piece);
    is_value = !is_value;
  }
  return keywords;
}

/// Settings make columns only where all the streams give the same ones.
void mark_settings(const std::vector<FormattedLine*>& streams) {
  const std::vector<Piece*> first = settings_of(*streams.front());
  const auto is_like_first = [&](const FormattedLine* stream) {
    return std::ranges::equal(settings_of(*stream), first, {}, &Piece::text, &Piece::text);
  };
  if (!std::ranges::all_of(streams, is_like_first)) return;
  for (const FormattedLine* stream : streams) {
    for (Piece* keyword : settings_of(*stream)) keyword->edge = Piece::Edge::left;
  }
}

}  // namespace

std::vector<Edit> format_movie(const SourceFile& file, ParseContext& context) {
  parse(file, context);
  if (context.diagnostics.error_count() != 0 || context.cancellation.stop_requested()) return {};
  Formatter formatter(file, lex(file));
  indent(formatter.lines());
  space(formatter.pieces());
  for (const std::string_view keyword : {"stream", "time"}) {
    for (const auto& run :
         formatter.runs_of([&](const FormattedLine& line) { return is_one_line_item(line, keyword); })) {
      for (FormattedLine* line : run) line->pieces[brace_index(*line)].edge = Piece::Edge::left;
      if (keyword == "stream") mark_settings(run);
      align(run);
    }
  }
  return formatter.edits();
}

}  // namespace gfc::movie
