#include "core/formatter.h"

#include <algorithm>

#include "support/text.h"

namespace gfc {
namespace {

constexpr std::size_t spaces_before_comment = 2;
constexpr std::string_view line_end_characters = "\r\n";

bool has_line_end(Span text) { return text.text().find_first_of(line_end_characters) != std::string_view::npos; }
bool is_block_comment(Span comment) { return comment.text().starts_with("/*"); }
Span between(Span first, Span second) { return {first.file, first.end, second.begin}; }

Span without_trailing_space(Span comment) { return comment.of(trimmed(comment.text())); }

/// From the end of the last piece to the end of this one.
std::size_t advance_of(const FormattedLine& line, std::size_t index) {
  const Piece& piece = line.pieces[index];
  if (index == 0) return line.indentation + piece.spaces + width_of(piece.text());
  const Span gap = between(line.pieces[index - 1].span, piece.span);
  const bool is_kept = piece.keeps_gap || gap.text().find("/*") != std::string_view::npos;
  return (is_kept ? width_of(gap.text()) : piece.spaces) + width_of(piece.text());
}

std::size_t width_of_code(const FormattedLine& line) {
  std::size_t width = 0;
  for (std::size_t index = 0; index < line.pieces.size(); ++index) width += advance_of(line, index);
  return width;
}

/// Walks along a row, from one aligned piece to the next.
class RowCursor {
 public:
  explicit RowCursor(FormattedLine& row) : row_(&row) {}

  /// False where there is none left within reach.
  bool move_on() {
    while (passed_ < row_->pieces.size()) {
      end_ += advance_of(*row_, passed_++);
      if (piece().edge != Piece::Edge::none) return column() <= Formatter::widest_alignment;
    }
    return false;
  }

  std::size_t column() const { return piece().edge == Piece::Edge::right ? end_ : end_ - width_of(piece().text()); }

  void pad_to(std::size_t wanted) {
    const std::size_t padding = wanted - column();
    piece().spaces += padding;
    end_ += padding;
  }

 private:
  Piece& piece() const { return row_->pieces[passed_ - 1]; }

  FormattedLine* row_;
  std::size_t passed_ = 0;
  std::size_t end_ = 0;
};

/// Is given the tokens in order, each with the space that it should have, and notes where the text differs.
class EditWriter {
 public:
  explicit EditWriter(const SourceFile& file) : last_(file.whole().at_start()) {}

  void keep(Span token) { last_ = token; }

  /// Beside a block comment, the author knows best. One of several lines cannot move without its other lines.
  void place(Span token, std::size_t indentation, std::size_t spaces) {
    const Span gap = between(last_, token);
    const bool starts_line = last_.empty() || has_line_end(gap);
    const bool stays = starts_line ? is_block_comment(token) && has_line_end(token)
                                   : is_block_comment(token) || is_block_comment(last_);
    const Span space = clear_line_ends(gap);
    if (!stays) replace(space, std::string(starts_line ? indentation : spaces, ' '));
    last_ = token;
  }

  std::vector<Edit> finish() {
    const Span whole = last_.file->whole(), rest = between(last_, whole.at_end());
    replace(rest, last_.empty() ? "" : std::string(first_line_end(has_line_end(rest) ? rest : whole)));
    return std::move(edits_);
  }

 private:
  static std::string_view first_line_end(Span span) {
    const std::string_view text = span.text();
    const std::size_t at = text.find_first_of(line_end_characters);
    return at == std::string_view::npos ? "\n" : text.substr(at, line_end_size(text.substr(at)));
  }

  /// Removes the space before each line end of the gap, and gives what follows the last.
  Span clear_line_ends(Span gap) {
    for (bool is_after_lone_cr = false; has_line_end(gap);) {
      const std::string_view line_end = first_line_end(gap);
      const bool would_join_line_ends = is_after_lone_cr && (line_end == "\n" || line_end == "\r\n");
      if (!would_join_line_ends) replace(between(gap.at_start(), gap.of(line_end)), "");
      is_after_lone_cr = line_end == "\r";
      gap.begin = gap.of(line_end).end;
    }
    return gap;
  }

  void replace(Span span, std::string text) {
    if (span.text() != text) edits_.push_back({span, std::move(text)});
  }

  Span last_;
  std::vector<Edit> edits_;
};

}  // namespace

Formatter::Formatter(const SourceFile& file, const Tokens& tokens) : file_(file) {
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::comment) {
      comments_.push_back(without_trailing_space(token.span));
    } else if (token.kind != Token::Kind::line_end) {
      pieces_.push_back({token, 1});
    }
  }
  for (std::size_t first = 0, next = 1; next <= pieces_.size(); ++next) {
    if (next < pieces_.size() && !has_line_end(between(pieces_[next - 1].span, pieces_[next].span))) continue;
    pieces_[first].spaces = 0;
    lines_.push_back({pieces().subspan(first, next - first)});
    first = next;
  }
}

bool Formatter::is_blank_line_between(const FormattedLine& above, const FormattedLine& below) const {
  const std::uint32_t end = file_.line_of(below.pieces.front().span.begin);
  for (std::uint32_t number = file_.line_of(above.pieces.back().span.end) + 1; number < end; ++number) {
    if (file_.line(number).text().find_first_of("#/") == std::string_view::npos) return true;
  }
  return false;
}

std::vector<std::vector<FormattedLine*>> Formatter::runs_of(const std::function<bool(const FormattedLine&)>& belongs) {
  std::vector<std::vector<FormattedLine*>> runs;
  for (FormattedLine& line : lines_) {
    if (!belongs(line)) continue;
    const FormattedLine* last = runs.empty() ? nullptr : runs.back().back();
    if (last == nullptr || last + 1 != &line || is_blank_line_between(*last, line)) runs.emplace_back();
    runs.back().push_back(&line);
  }
  return runs;
}

const Span* Formatter::trailing_comment(const FormattedLine& line) const {
  const Span last = line.pieces.back().span;
  const auto next = std::ranges::lower_bound(comments_, last.end, {}, &Span::begin);
  const bool trails = next != comments_.end() && file_.line_of(next->begin) == file_.line_of(last.end);
  return trails && !is_block_comment(*next) ? &*next : nullptr;
}

std::vector<std::size_t> Formatter::comment_gaps() {
  std::vector<std::size_t> gaps(lines_.size(), spaces_before_comment);
  const auto has_comment_in_reach = [this](const FormattedLine& line) {
    return !line.keeps_comment_gap && trailing_comment(line) != nullptr && width_of_code(line) <= widest_alignment;
  };
  for (const auto& run : runs_of(has_comment_in_reach)) {
    std::size_t widest = 0;
    for (const FormattedLine* line : run) widest = std::max(widest, width_of_code(*line));
    for (const FormattedLine* line : run) gaps[line - lines_.data()] += widest - width_of_code(*line);
  }
  return gaps;
}

std::vector<Edit> Formatter::edits() {
  const std::vector<std::size_t> gaps = comment_gaps();
  EditWriter writer(file_);
  auto comment = comments_.begin();
  for (const FormattedLine& line : lines_) {
    for (const Piece& piece : line.pieces) {
      for (; comment != comments_.end() && comment->begin < piece.span.begin; ++comment) {
        if (!piece.keeps_gap)
          writer.place(*comment, line.comment_indentation.value_or(line.indentation), spaces_before_comment);
      }
      piece.keeps_gap ? writer.keep(piece.span)
                      : writer.place(piece.span, line.indentation + piece.spaces, piece.spaces);
    }
    if (trailing_comment(line) == nullptr) continue;
    const bool is_in_kept_gap = &line != &lines_.back() && (&line + 1)->pieces.front().keeps_gap;
    line.keeps_comment_gap || is_in_kept_gap ? writer.keep(*comment)
                                             : writer.place(*comment, 0, gaps[&line - lines_.data()]);
    ++comment;
  }
  for (; comment != comments_.end(); ++comment) writer.place(*comment, 0, spaces_before_comment);
  return writer.finish();
}

void align(const std::vector<FormattedLine*>& rows) {
  std::vector<RowCursor> cursors;
  cursors.reserve(rows.size());
  for (FormattedLine* row : rows) cursors.emplace_back(*row);
  while (!cursors.empty()) {
    std::vector<RowCursor> going_on;
    std::size_t column = 0;
    for (RowCursor& cursor : cursors) {
      if (cursor.move_on()) column = std::max(column, going_on.emplace_back(cursor).column());
    }
    for (RowCursor& cursor : going_on) cursor.pad_to(column);
    cursors = std::move(going_on);
  }
}

}  // namespace gfc
