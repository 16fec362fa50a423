#include <algorithm>

#include "core/formatter.h"
#include "languages/scene/ide/ide.h"
#include "languages/scene/syntax/parse.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

bool is_braced(const Token& token) { return token.text().starts_with('{'); }
bool is_unclosed(const Token& token) { return is_braced(token) && !token.text().ends_with('}'); }

/// `[NAME]` or `[NAME={…}]`, with nothing amiss.
bool is_plain_header(std::span<const Piece> pieces) {
  const bool has_condition = pieces.size() == 5 && pieces[2].is("=") && is_braced(pieces[3]) && !is_unclosed(pieces[3]);
  return (pieces.size() == 3 || has_condition) && pieces.front().is("[") && pieces.back().is("]");
}

/// The file's tokens, with each plain header's condition taken apart into its braces and Sheep's tokens.
Tokens with_conditions_opened(const SourceFile& file, std::vector<Span>& headers) {
  const Tokens tokens = lex(file);
  Formatter formatter(file, tokens);
  std::vector<std::uint32_t> conditions;
  for (const FormattedLine& line : formatter.lines()) {
    if (!is_plain_header(line.pieces)) continue;
    headers.push_back(line.pieces.front().span.through(line.pieces.back().span));
    if (line.pieces.size() > 3) conditions.push_back(line.pieces[3].span.begin);
  }
  Tokens opened;
  for (const Token& token : tokens) {
    const auto [source, begin, end] = token.span;
    // To the scene's lexer, `/*` starts a comment even within one of Sheep's strings.
    if (!std::ranges::binary_search(conditions, begin) || token.text().find("/*") != std::string_view::npos) {
      opened.push_back(token);
      continue;
    }
    opened.push_back({Token::Kind::punctuation, {source, begin, begin + 1}});
    std::ranges::copy(lex_condition({source, begin + 1, end - 1}), std::back_inserter(opened));
    opened.push_back({Token::Kind::punctuation, {source, end - 1, end}});
  }
  return opened;
}

std::span<Piece> pieces_in(Formatter& formatter, Span span) {
  const auto from = [&](std::uint32_t offset) {
    return std::ranges::lower_bound(formatter.pieces(), offset, {},
                                    [](const Piece& piece) { return piece.span.begin; });
  };
  return {from(span.begin), from(span.end)};
}

void set_spaces(Piece& piece, std::size_t spaces) {
  if (!piece.keeps_gap) return;
  piece.keeps_gap = false;
  piece.spaces = spaces;
}

/// Only a condition's binary operators and commas have spaces.
void lay_out_header(std::span<Piece> pieces) {
  bool is_after_space = false;
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    Piece& piece = pieces[i];
    const bool is_after_operand = pieces[i - 1].kind != Token::Kind::punctuation || pieces[i - 1].is(")");
    const bool is_operator = piece.kind == Token::Kind::punctuation &&
                             std::string_view("=(),;}]").find(piece.text()) == std::string_view::npos;
    const bool is_binary = is_operator && is_after_operand;
    set_spaces(piece, is_binary || is_after_space ? 1 : 0);
    is_after_space = is_binary || piece.is(",");
  }
}

/// What is left of `heading=1,5` or `pos=1,2,3` after a comma. The checker reads it with what comes before.
bool is_stray_number(const syntax::Item& item) { return !item.value && !is_letter(item.key.text().front()); }

void lay_out_entry(Formatter& formatter, const syntax::Line& items) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    const syntax::Item& item = items[i];
    if (i > 0 && !is_stray_number(item)) {
      for (Piece& comma : pieces_in(formatter, items[i - 1].span().at_end().through(item.key.at_start())))
        set_spaces(comma, 0);
      set_spaces(pieces_in(formatter, item.key).front(), 1);
    }
    if (!item.value) continue;
    // The `=`, and the first piece of the value.
    const std::span<Piece> rest = pieces_in(formatter, item.key.at_end().through(*item.value));
    for (Piece& piece : rest.first(std::min<std::size_t>(rest.size(), 2))) set_spaces(piece, 0);
  }
}

}  // namespace

std::vector<Edit> format_scene(const SourceFile& file, ParseContext& context) {
  const syntax::Scene scene = parse(file, context);
  if (context.diagnostics.error_count() != 0) return {};
  std::vector<Span> headers;
  Formatter formatter(file, with_conditions_opened(file, headers));
  // Space can be part of a key or a value, so it stays wherever it is not known to mean nothing.
  for (FormattedLine& line : formatter.lines()) {
    for (Piece& piece : line.pieces.subspan(1)) piece.keeps_gap = true;
    line.keeps_comment_gap = is_unclosed(line.pieces.back());
  }
  for (const Span header : headers) lay_out_header(pieces_in(formatter, header));
  for (const syntax::Section& section : scene.sections) {
    for (const syntax::Line& line : section.lines) lay_out_entry(formatter, line);
  }
  return formatter.edits();
}

}  // namespace gfc::scene
