#include "languages/movie/syntax/parse_braces.h"

#include <algorithm>
#include <deque>

#include "languages/movie/codes.h"

#include <MovieLexer.h>

namespace gfc::movie {
namespace {

using grammar::MovieLexer;

/// None if a string or a comment is left open, which may be what hides them.
std::ptrdiff_t missing_braces(const SourceFile& source) {
  if (std::ranges::count(source.text(), '{') == std::ranges::count(source.text(), '}')) return 0;
  antlr::Scanner scanner(antlr::LexerTable::of<MovieLexer>(), source.whole());
  std::ptrdiff_t missing = 0;
  for (antlr::Lexeme token = scanner.next(); token.type != antlr4::Token::EOF; token = scanner.next()) {
    if (token.type == MovieLexer::UNCLOSED_STRING || token.type == MovieLexer::UNCLOSED_COMMENT) return 0;
    missing += token.span.text() == "{" ? 1 : token.span.text() == "}" ? -1 : 0;
  }
  return missing;
}

class BlockCloser {
 public:
  BlockCloser(const SourceFile& source, antlr::TokenSupply lexer, std::ptrdiff_t missing, Diagnostics& diagnostics)
      : source_(source), lexer_(std::move(lexer)), missing_(missing), diagnostics_(diagnostics) {}

  antlr::Lexeme next() {
    if (!open_.empty() && missing_ > 0 && is_at_new_item()) return close_one();
    const Span span = peek(0);
    if (open_.empty() && span.start().line > previous_.start().line) item_column_ = span.start().column;
    if (span.text() == "{") open_.push_back(span);
    if (span.text() == "}" && !open_.empty()) open_.pop_back();
    previous_ = span;
    const antlr::Lexeme token = ahead_.front();
    ahead_.pop_front();
    return token;
  }

 private:
  Span peek(std::size_t distance) {
    while (ahead_.size() <= distance) ahead_.push_back(lexer_());
    return ahead_[distance].span;
  }

  bool is_at_new_item() {
    const Span first = peek(0);
    if (first.start().line == previous_.start().line || first.start().column > item_column_) return false;
    if (first.text() == "length" || first.text() == "fps") return true;
    return (first.text() == "time" || first.text() == "stream") && peek(2).text() == "{";
  }

  antlr::Lexeme close_one() {
    diagnostics_.report(codes::movie::syntax, open_.back(), "this `{{` has no `}}`")
        .guess("close it before the next item", previous_.at_end(), " }");
    open_.pop_back();
    --missing_;
    return ahead_.front().preceded_by(MovieLexer::CLOSE);
  }

  const SourceFile& source_;
  antlr::TokenSupply lexer_;
  std::ptrdiff_t missing_;
  Diagnostics& diagnostics_;
  std::deque<antlr::Lexeme> ahead_;
  std::vector<Span> open_;
  Span previous_ = source_.whole().at_start();
  std::uint32_t item_column_ = 1;
};

}  // namespace

antlr::TokenSupply close_blocks(const SourceFile& source, antlr::TokenSupply lexer, Diagnostics& diagnostics) {
  const std::ptrdiff_t missing = missing_braces(source);
  if (missing <= 0) return lexer;
  return antlr::supply_from<BlockCloser>(source, std::move(lexer), missing, diagnostics);
}

}  // namespace gfc::movie
