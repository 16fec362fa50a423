// SBL's style of formatting.

#include <utility>

#include "core/decimal_comma.h"
#include "core/formatter.h"
#include "languages/sbl/ide/ide.h"
#include "languages/sbl/syntax/parse.h"
#include "languages/sbl/syntax/spellings.h"
#include "languages/sbl/typed/builtins.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

constexpr std::size_t step = Formatter::indentation_step;
/// The rest of a statement lies deeper than a block that follows it.
constexpr std::size_t continuation = 2 * step;

bool is_opener(const Piece& piece) { return is_among(piece.text(), {"{", "(", "["}); }
bool is_closer(const Piece& piece) { return is_among(piece.text(), {"}", ")", "]"}); }

bool takes_fixed_count(std::string_view function) { return function != "print" && find_builtin(function) != nullptr; }

/// Goes through the lines of a file that parses.
class Styler {
 public:
  void lay_out(FormattedLine& line) {
    indent(line);
    std::size_t column = line.indentation;
    for (Piece& piece : line.pieces) {
      if (is_tight(piece) || follows_doubtful_comma(piece)) piece.spaces = 0;
      column += piece.spaces + width_of(piece.text());
      follow_brackets(line, piece, column);
      pass(piece);
    }
  }

 private:
  struct Bracket {
    bool is_block;
    /// The indentation of its closer, and that of the lines within.
    std::size_t outer;
    std::size_t inner;
    /// Whether it is known to hold a fixed number of elements.
    bool has_fixed_length = false;
    /// For a block of an `if` that gives a value, the indentation of the statement that it is part of.
    std::optional<std::size_t> statement;
  };

  bool is_in_block() const { return open_.empty() || open_.back().is_block; }

  void indent(FormattedLine& line) {
    const Piece& first = line.pieces.front();
    const std::size_t inner = open_.empty() ? 0 : open_.back().inner;
    const bool is_logical = first.is("and") || first.is("or");
    if (is_closer(first)) {
      line.indentation = open_.back().outer;
      line.comment_indentation = inner;
    } else if (!is_in_block()) {
      line.indentation = inner;
    } else if (first.is("else") && after_outcome_) {
      line.indentation = *after_outcome_;
    } else if (first.is("{") || first.is("else") || (is_logical && previous_ == "}" && !after_outcome_)) {
      line.indentation = statement_;
    } else if (previous_ == "=>") {
      line.indentation = statement_ = inner + step;
    } else if (is_logical || (is_operator(previous_) && previous_ != ",")) {
      line.indentation = statement_ + continuation;
    } else {
      line.indentation = statement_ = inner;
      previous_ = {};
      after_outcome_.reset();
      is_after_operand_ = is_after_sign_ = is_in_use_ = false;
    }
  }

  bool is_tight(const Piece& piece) const {
    if (is_after_sign_ || is_among(previous_, {"(", "[", ".", ".."})) return true;
    if (is_in_use_ && (piece.is("/") || previous_ == "/")) return true;
    if (piece.is("..")) return previous_ != ";";
    if (piece.is("(") || piece.is("[")) return is_after_operand_;
    return is_among(piece.text(), {")", "]", ",", ";", ":", "."});
  }

  /// A space in `[1,5]` would silence the warning that it may be one number.
  bool follows_doubtful_comma(const Piece& piece) const {
    return previous_ == "," && !is_in_block() && !open_.back().has_fixed_length &&
           find_decimal_comma(piece.span.at_start());
  }

  /// Lines within `( )` and `[ ]` start under the first element, if that is on the opener's line.
  void follow_brackets(const FormattedLine& line, const Piece& piece, std::size_t column_after) {
    const std::optional<std::size_t> after_outcome = std::exchange(after_outcome_, std::nullopt);
    if (piece.is("if") && gives_value()) awaited_outcomes_.push_back(line.indentation);
    if (piece.is("else") && after_outcome) awaited_outcomes_.push_back(*after_outcome);
    if (piece.is("{") && !awaited_outcomes_.empty()) {
      open_.push_back({true, awaited_outcomes_.back(), awaited_outcomes_.back() + step, false, statement_});
      awaited_outcomes_.pop_back();
    } else if (piece.is("{")) {
      open_.push_back({true, statement_, statement_ + step});
    } else if (is_opener(piece)) {
      const bool hangs = &piece == &line.pieces.back() || column_after > Formatter::widest_alignment / 2;
      open_.push_back({false, line.indentation, hangs ? line.indentation + step : column_after,
                       piece.is("(") && takes_fixed_count(previous_)});
    } else if (is_closer(piece)) {
      const Bracket& closed = open_.back();
      if (closed.is_block) statement_ = closed.statement.value_or(closed.outer);
      if (closed.statement) after_outcome_ = closed.outer;
      open_.pop_back();
      if (open_.empty()) is_in_test_ = false;
    }
  }

  bool is_at_statement() const { return is_among(previous_, {"", "{", ";", "=>"}); }

  /// For an `if` that comes next. One after an `else` goes on with whatever that is part of.
  bool gives_value() const {
    if (previous_ == "else" || previous_ == "}") return false;
    return !is_at_statement() || !is_in_block() || (!open_.empty() && open_.back().statement);
  }

  void pass(const Piece& piece) {
    if (piece.is(";") || (piece.is("use") && open_.empty() && (is_at_statement() || previous_ == "}")))
      is_in_use_ = piece.is("use");
    if (previous_ == "test" && piece.kind == Token::Kind::string) is_in_test_ = true;
    is_after_sign_ = piece.is("~") || (piece.is("-") && !is_after_operand_);
    is_after_operand_ = ends_operand(piece);
    previous_ = piece.text();
  }

  /// Few words are reserved, so a word's place says whether it is a name: `by -1` after an operand, and else `by - 1`.
  bool ends_operand(const Piece& piece) const {
    const std::string_view text = piece.text();
    if (piece.kind == Token::Kind::punctuation) return text == ")" || text == "]" || after_outcome_;
    if (is_among(previous_, {".", "fn", "action", "event", "on", "goto"})) return true;
    if (is_among(text, {"and", "or", "not", "if", "while", "when", "match", "repeat", "return", "wait", "for"}))
      return false;
    if (is_label(text) || text == "in") return !is_after_operand_;
    if (text == "until") return previous_ != "wait";
    if (!is_at_statement()) return true;
    // `assert (a) == b` is an assertion, and `assert(a) == b` a call, so a bracket keeps its distance.
    if (text == "assert") return piece.span.file->text().substr(piece.span.end, 1).find_first_of("([") == 0;
    return text != "send" && (text != "expect" || !is_in_test_);
  }

  std::vector<Bracket> open_;
  /// The indentation of the line on which the statement began.
  std::size_t statement_ = 0;
  /// Empty where a line starts a statement.
  std::string_view previous_;
  /// For each `if` or `else` of a value whose block is yet to open, the indentation of that block's closer.
  std::vector<std::size_t> awaited_outcomes_;
  /// The same, just after such a block.
  std::optional<std::size_t> after_outcome_;
  bool is_after_operand_ = false;
  bool is_after_sign_ = false;
  bool is_in_test_ = false;
  bool is_in_use_ = false;
};

}  // namespace

std::vector<Edit> format_module(const SourceFile& file, ParseContext& context) {
  parse(file, context);
  if (context.diagnostics.error_count() != 0 || context.cancellation.stop_requested()) return {};
  Formatter formatter(file, lex(file));
  Styler styler;
  for (FormattedLine& line : formatter.lines()) styler.lay_out(line);
  return formatter.edits();
}

}  // namespace gfc::sbl
