#include "sbl/parse_line_ends.h"

#include <deque>
#include <optional>

#include <SblParser.h>

#include "sbl/spellings.h"

namespace gfc::sbl {
namespace {

using grammar::SblParser;

class LineEnds {
 public:
  LineEnds(antlr::TokenSupply lexer, const SourceFile& source) : lexer_(std::move(lexer)), source_(source) {}

  antlr::TokenPointer next() {
    if (ready_.empty()) read();
    antlr::TokenPointer token = std::move(ready_.front());
    ready_.pop_front();
    return token;
  }

 private:
  /// Whether a line end between the last token and this one lies within a statement.
  bool continues(std::string_view token) const {
    if (is_operator(previous_) || is_among(token, {"else", "or", "and", "{"})) return true;
    // Between two operands, a line end in brackets shows that a bracket was left open.
    return brackets_ > 0 && (is_among(previous_, {"(", "[", ";"}) || is_label(previous_) || is_operator(token) ||
                             is_label(token) || is_among(token, {")", "]", "(", "[", ";"}));
  }

  std::string_view spelling_of(const antlr4::Token& token) const { return antlr::span_of(&source_, &token).text(); }
  antlr::TokenPointer take() { return ahead_ ? std::move(ahead_) : lexer_(); }

  /// Outside a test, `expect(x)` and `expect - 1` are about something of that name.
  bool starts_expectation() {
    if (!previous_.empty() && !is_among(previous_, {"{", ";", "=>"})) return false;
    ahead_ = lexer_();
    const std::string_view next = spelling_of(*ahead_);
    if (braces_in_test_) return !is_assignment(next);
    return ahead_->getType() == SblParser::NAME || ahead_->getType() == SblParser::INT ||
           is_among(next, {"not", "true", "false", "state"});
  }

  void follow_tests(const antlr4::Token& token) {
    if (previous_ == "test" && token.getType() == SblParser::STRING) braces_in_test_ = 0;
    if (!braces_in_test_) return;
    if (spelling_of(token) == "{") ++*braces_in_test_;
    if (spelling_of(token) == "}" && --*braces_in_test_ <= 0) braces_in_test_.reset();
  }

  void read() {
    antlr::TokenPointer line_end, token = take();
    for (; token->getType() == SblParser::NEWLINE; token = take()) {
      if (!line_end) line_end = std::move(token);
    }
    const std::string_view spelling = spelling_of(*token);
    const bool ends_block = spelling == "}" || token->getType() == antlr4::Token::EOF;
    const bool is_at_statement_start = previous_.empty() || previous_ == "{";
    if (!is_at_statement_start && (ends_block || (line_end && !continues(spelling)))) {
      ready_.push_back(line_end ? std::move(line_end) : antlr::token_before(*token, SblParser::NEWLINE));
      brackets_ = 0;
      previous_ = {};
    }
    auto& writable = static_cast<antlr4::WritableToken&>(*token);
    if (previous_ == "wait" && spelling == "until") writable.setType(SblParser::UNTIL);
    if (spelling == "expect" && starts_expectation()) writable.setType(SblParser::EXPECT);
    follow_tests(*token);
    if (spelling == "(" || spelling == "[") ++brackets_;
    if ((spelling == ")" || spelling == "]") && brackets_ > 0) --brackets_;
    if (spelling == "{") brackets_ = 0;
    previous_ = spelling;
    ready_.push_back(std::move(token));
  }

  antlr::TokenSupply lexer_;
  const SourceFile& source_;
  std::deque<antlr::TokenPointer> ready_;
  std::string_view previous_;
  std::size_t brackets_ = 0;
  antlr::TokenPointer ahead_;
  std::optional<int> braces_in_test_;
};

}  // namespace

antlr::TokenSupply settle_line_ends(const SourceFile& source, antlr::TokenSupply lexer) {
  return antlr::supply_from<LineEnds>(std::move(lexer), source);
}

}  // namespace gfc::sbl
