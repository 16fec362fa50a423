#include "languages/sbl/syntax/parse_line_ends.h"

#include <optional>
#include <utility>
#include <vector>

#include "languages/sbl/syntax/spellings.h"
#include "syntax/antlr_parser.h"

#include <SblParser.h>

namespace gfc::sbl {
namespace {

using antlr::Lexeme;
using grammar::SblParser;

class LineEnds {
 public:
  explicit LineEnds(antlr::TokenSupply lexer) : lexer_(std::move(lexer)) {}

  Lexeme next() { return after_line_end_ ? *std::exchange(after_line_end_, std::nullopt) : read(); }

 private:
  /// Those of the statement so far.
  struct Brackets {
    std::size_t open = 0;
    bool has_if = false;
  };

  /// Whether a line end between the last token and this one lies within a statement.
  bool continues(std::string_view token) const {
    if (is_operator(previous_) || is_among(token, {"else", "or", "and", "{"})) return true;
    // Between two operands, a line end in brackets shows that a bracket was left open.
    return brackets_.open > 0 && (is_among(previous_, {"(", "[", ";"}) || is_label(previous_) || is_operator(token) ||
                                  is_label(token) || is_among(token, {")", "]", "(", "[", ";"}));
  }

  Lexeme take() { return ahead_ ? *std::exchange(ahead_, std::nullopt) : lexer_(); }

  bool is_at_statement() const {
    return previous_.empty() || is_among(previous_, {"{", "=>"}) || (previous_ == ";" && brackets_.open == 0);
  }

  /// `assert(x)`, `assert[0]` and `assert = 1` are about something of that name. The checker takes the first for an
  /// assertion where there is no such function.
  bool starts_assertion(const Lexeme& word) {
    if (!is_at_statement()) return false;
    ahead_ = lexer_();
    const std::string_view next = ahead_->span.text();
    if (next == "(" || next == "[") return ahead_->span.begin != word.span.end;
    const bool ends_here = ahead_->type == SblParser::NEWLINE || next.empty() || next == "}" || next == ";";
    return is_among(next, {"not", "-", "~"}) || !(ends_here || is_operator(next) || is_label(next));
  }

  /// A block ends the brackets that were left open before it, unless it is part of an `if` that gives a value.
  void follow_brackets(const Lexeme& token) {
    const std::string_view spelling = token.span.text();
    if (token.type == SblParser::IF_VALUE) brackets_.has_if = true;
    if (spelling == "(" || spelling == "[") ++brackets_.open;
    if ((spelling == ")" || spelling == "]") && brackets_.open > 0) --brackets_.open;
    if (spelling == "{") {
      around_blocks_.push_back(brackets_.has_if ? brackets_ : Brackets());
      brackets_ = {};
    } else if (spelling == "}" && !around_blocks_.empty()) {
      brackets_ = around_blocks_.back();
      around_blocks_.pop_back();
    }
  }

  /// Outside a test, `expect(x)` and `expect - 1` are about something of that name.
  bool starts_expectation() {
    if (!previous_.empty() && !is_among(previous_, {"{", ";", "=>"})) return false;
    ahead_ = lexer_();
    const std::string_view next = ahead_->span.text();
    if (braces_in_test_) return !is_assignment(next);
    return ahead_->type == SblParser::NAME || ahead_->type == SblParser::INT ||
           is_among(next, {"not", "true", "false", "state"});
  }

  void follow_tests(const Lexeme& token) {
    if (token.type == SblParser::STRING && previous_ == "test") braces_in_test_ = 0;
    if (!braces_in_test_) return;
    if (token.span.text() == "{") ++*braces_in_test_;
    if (token.span.text() == "}" && --*braces_in_test_ <= 0) braces_in_test_.reset();
  }

  Lexeme read() {
    std::optional<Lexeme> line_end;
    Lexeme token = take();
    for (; token.type == SblParser::NEWLINE; token = take()) {
      if (!line_end) line_end = token;
    }
    const std::string_view spelling = token.span.text();
    const bool ends_block = spelling == "}" || token.type == antlr4::Token::EOF;
    const bool is_at_statement_start = previous_.empty() || previous_ == "{";
    const bool ends_statement = !is_at_statement_start && (ends_block || (line_end && !continues(spelling)));
    if (ends_statement) {
      brackets_ = {};
      previous_ = {};
    }
    if (previous_ == "wait" && spelling == "until") token.type = SblParser::UNTIL;
    if (spelling == "expect" && starts_expectation()) token.type = SblParser::EXPECT;
    if (spelling == "assert" && starts_assertion(token)) token.type = SblParser::ASSERT;
    if (spelling == "if" && !is_at_statement() && previous_ != "}" && previous_ != "else")
      token.type = SblParser::IF_VALUE;
    follow_tests(token);
    follow_brackets(token);
    previous_ = spelling;
    if (!ends_statement) return token;
    after_line_end_ = token;
    return line_end.value_or(token.preceded_by(SblParser::NEWLINE));
  }

  antlr::TokenSupply lexer_;
  /// It has been settled, and comes next.
  std::optional<Lexeme> after_line_end_;
  std::string_view previous_;
  Brackets brackets_;
  std::vector<Brackets> around_blocks_;
  std::optional<Lexeme> ahead_;
  std::optional<int> braces_in_test_;
};

}  // namespace

antlr::TokenSupply settle_line_ends(antlr::TokenSupply lexer) { return antlr::supply_from<LineEnds>(std::move(lexer)); }

}  // namespace gfc::sbl
