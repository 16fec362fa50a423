#include "sbl/parse_line_ends.h"

#include <algorithm>
#include <deque>

#include <SblParser.h>

namespace gfc::sbl {
namespace {

using grammar::SblParser;

bool is_among(std::string_view spelling, std::initializer_list<std::string_view> spellings) {
  return std::ranges::find(spellings, spelling) != spellings.end();
}

bool is_assignment(std::string_view token) {
  return is_among(token, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="});
}

bool is_operator(std::string_view token) {
  return is_assignment(token) || is_among(token, {"+",  "-",   "*",  "/",  "%", "<<", ">>", "&",  "^",
                                                  "|",  "~",   "==", "!=", "<", "<=", ">",  ">=", "and",
                                                  "or", "not", ".",  "..", ",", ":",  "->", "=>"});
}

bool is_label(std::string_view token) {
  return is_among(token, {"at", "to", "toward", "from", "by", "with", "within", "for", "of"});
}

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

  void read() {
    antlr::TokenPointer line_end, token = lexer_();
    for (; token->getType() == SblParser::NEWLINE; token = lexer_()) {
      if (!line_end) line_end = std::move(token);
    }
    const std::string_view spelling = antlr::span_of(&source_, token.get()).text();
    const bool ends_block = spelling == "}" || token->getType() == antlr4::Token::EOF;
    const bool is_at_statement_start = previous_.empty() || previous_ == "{";
    if (!is_at_statement_start && (ends_block || (line_end && !continues(spelling)))) {
      ready_.push_back(line_end ? std::move(line_end) : line_end_before(*token));
      brackets_ = 0;
      previous_ = {};
    }
    if (previous_ == "wait" && spelling == "until")
      static_cast<antlr4::WritableToken&>(*token).setType(SblParser::UNTIL);
    if (spelling == "(" || spelling == "[") ++brackets_;
    if ((spelling == ")" || spelling == "]") && brackets_ > 0) --brackets_;
    if (spelling == "{") brackets_ = 0;
    previous_ = spelling;
    ready_.push_back(std::move(token));
  }

  static antlr::TokenPointer line_end_before(const antlr4::Token& token) {
    auto line_end = std::make_unique<antlr4::CommonToken>(SblParser::NEWLINE);
    line_end->setStartIndex(token.getStartIndex());
    line_end->setStopIndex(token.getStartIndex() - 1);
    line_end->setLine(token.getLine());
    return line_end;
  }

  antlr::TokenSupply lexer_;
  const SourceFile& source_;
  std::deque<antlr::TokenPointer> ready_;
  std::string_view previous_;
  std::size_t brackets_ = 0;
};

}  // namespace

antlr::TokenSupply settle_line_ends(const SourceFile& source, antlr::TokenSupply lexer) {
  return [filter = std::make_shared<LineEnds>(std::move(lexer), source)] { return filter->next(); };
}

}  // namespace gfc::sbl
