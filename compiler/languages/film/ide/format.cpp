#include <algorithm>

#include "core/formatter.h"
#include "languages/film/ide/ide.h"
#include "languages/film/syntax/parse.h"
#include "support/text.h"

namespace gfc::film {
namespace {

constexpr std::size_t profile_size = std::tuple_size_v<decltype(Profile::scores)>;
/// Two frames, a voice file and a subtitle, which the scores follow.
constexpr std::size_t segment_head = 4;
/// Numbers get room for this many digits at least, so that columns are even and seldom shift.
constexpr std::size_t frame_digits = 3;
constexpr std::size_t score_digits = 2;
constexpr std::size_t points_digits = 3;

bool starts_with_number(const FormattedLine& line) { return line.pieces.front().kind == Token::Kind::number; }

bool is_segment(const FormattedLine& line) {
  return starts_with_number(line) && line.pieces.size() >= segment_head && line.pieces[2].kind == Token::Kind::string;
}

/// Bare in AXI, and after `DATA` in MLF.
bool is_profiles(const FormattedLine& line) {
  const bool is_data = same_ignoring_case(line.pieces.front().text(), "DATA");
  const std::span<const Piece> scores = line.pieces.subspan(is_data ? 1 : 0);
  return scores.size() >= profile_size &&
         std::ranges::all_of(scores, [](const Piece& piece) { return piece.kind == Token::Kind::number; });
}

void set_flush_right(std::span<Piece> numbers, std::size_t digits) {
  for (Piece& number : numbers) {
    number.edge = Piece::Edge::right;
    number.spaces += digits - std::min(digits, number.text().size());
  }
}

void lay_out_segment(std::span<Piece> pieces) {
  set_flush_right(pieces.first(2), frame_digits);
  pieces[2].edge = pieces[3].edge = Piece::Edge::left;
  const std::span<Piece> scores = pieces.subspan(segment_head);
  if (scores.empty()) return;
  ++scores.front().spaces;
  if (scores.front().kind != Token::Kind::number) {
    scores.front().edge = Piece::Edge::left;
    return;
  }
  set_flush_right(scores.first(scores.size() - 1), score_digits);
  set_flush_right(scores.last(1), points_digits);
  ++scores.back().spaces;
}

void lay_out_profiles(std::span<Piece> pieces) {
  const std::span<Piece> scores = pieces.subspan(pieces.size() % profile_size);
  set_flush_right(scores, score_digits);
  for (std::size_t first = profile_size; first < scores.size(); first += profile_size) scores[first].spaces += 2;
}

/// All of a file's segments make one table, and each record's profiles another.
std::vector<Edit> format_records(const SourceFile& file, const Tokens& tokens) {
  Formatter formatter(file, tokens);
  std::vector<FormattedLine*> segments;
  for (FormattedLine& line : formatter.lines()) {
    if (starts_with_number(line) || name_of_score(line.pieces.front())) line.indentation = Formatter::indentation_step;
    if (is_segment(line)) lay_out_segment(segments.emplace_back(&line)->pieces);
    if (is_profiles(line)) lay_out_profiles(line.pieces);
  }
  align(segments);
  for (const auto& profiles : formatter.runs_of(is_profiles)) align(profiles);
  return formatter.edits();
}

}  // namespace

std::vector<Edit> format_axi(const SourceFile& file, ParseContext& context) {
  parse_axi(file, context);
  return format_records(file, lex_axi(file));
}

std::vector<Edit> format_mlf(const SourceFile& file, ParseContext& context) {
  parse_mlf(file, context);
  return format_records(file, lex_mlf(file));
}

}  // namespace gfc::film
