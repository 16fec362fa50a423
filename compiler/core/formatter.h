#pragma once

#include <functional>
#include <optional>

#include "core/diagnostics.h"
#include "core/tokens.h"

namespace gfc {

/// A token other than a comment or a line end, and the space that is to precede it on its line.
struct Piece : Token {
  /// Which of its edges `align` lines up with the rows above and below.
  enum class Edge { none, left, right };

  /// For a line's first piece, these come after the indentation.
  std::size_t spaces = 0;
  Edge edge = Edge::none;
  /// Whether all that lies between the last piece and this one stays as it is written, because it is part of a value.
  bool keeps_gap = false;
};

/// A line that holds more than comments.
struct FormattedLine {
  std::span<Piece> pieces;
  std::size_t indentation = 0;
  /// For the lines of comments above it, where that is not its own.
  std::optional<std::size_t> comment_indentation;
  /// Whether the comment after its last piece stays where it is.
  bool keeps_comment_gap = false;
};

/// The white space of a file. A language states its style by changing the lines, which start with no indentation and
/// one space between pieces. Comments, trailing space and the file's end are seen to here.
///
/// No token ever leaves its line, since outputs hold line numbers and a `gfc: allow` counts lines.
class Formatter {
 public:
  static constexpr std::size_t indentation_step = 2;
  /// Nothing is lined up with what lies beyond this column, so one long cell cannot widen a whole file.
  static constexpr std::size_t widest_alignment = 120;

  Formatter(const SourceFile& file, const Tokens& tokens);
  Formatter(const Formatter&) = delete;
  Formatter& operator=(const Formatter&) = delete;

  std::span<Piece> pieces() { return pieces_; }
  std::span<FormattedLine> lines() { return lines_; }
  /// The runs of such lines that neither a blank line nor other code interrupts.
  std::vector<std::vector<FormattedLine*>> runs_of(const std::function<bool(const FormattedLine&)>& belongs);

  /// In order, and none that changes nothing.
  std::vector<Edit> edits();

 private:
  /// The comment that runs from after the line's code to its end, if there is one.
  const Span* trailing_comment(const FormattedLine& line) const;
  /// For each line, the spaces before that comment.
  std::vector<std::size_t> comment_gaps();
  bool is_blank_line_between(const FormattedLine& above, const FormattedLine& below) const;

  const SourceFile& file_;
  std::vector<Piece> pieces_;
  std::vector<Span> comments_;
  std::vector<FormattedLine> lines_;
};

/// Adds spaces, so that the first pieces with an `edge` in each row line up, and then the second, and so on.
void align(const std::vector<FormattedLine*>& rows);

}  // namespace gfc
