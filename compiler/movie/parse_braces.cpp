#include "movie/parse_braces.h"

#include <algorithm>
#include <deque>

#include <MovieLexer.h>

#include "movie/codes.h"

namespace gfc::movie {
namespace {

using grammar::MovieLexer;

/// None if a string or a comment is left open, which may be what hides them.
std::ptrdiff_t missing_braces(const SourceFile& source) {
  if (std::ranges::count(source.text(), '{') == std::ranges::count(source.text(), '}')) return 0;
  antlr::TextStream characters(source.whole());
  MovieLexer lexer(&characters);
  lexer.removeErrorListeners();
  std::ptrdiff_t missing = 0;
  for (auto token = lexer.nextToken(); token->getType() != antlr4::Token::EOF; token = lexer.nextToken()) {
    if (token->getType() == MovieLexer::UNCLOSED_STRING || token->getType() == MovieLexer::UNCLOSED_COMMENT) return 0;
    const std::string_view text = antlr::span_of(&source, token.get()).text();
    missing += text == "{" ? 1 : text == "}" ? -1 : 0;
  }
  return missing;
}

class BlockCloser {
 public:
  BlockCloser(const SourceFile& source, antlr::TokenSupply lexer, std::ptrdiff_t missing, Diagnostics& diagnostics)
      : source_(source), lexer_(std::move(lexer)), missing_(missing), diagnostics_(diagnostics) {}

  antlr::TokenPointer next() {
    if (!open_.empty() && missing_ > 0 && is_at_new_item()) return close_one();
    const Span span = peek(0);
    if (open_.empty() && span.start().line > previous_.start().line) item_column_ = span.start().column;
    if (span.text() == "{") open_.push_back(span);
    if (span.text() == "}" && !open_.empty()) open_.pop_back();
    previous_ = span;
    antlr::TokenPointer token = std::move(ahead_.front());
    ahead_.pop_front();
    return token;
  }

 private:
  Span peek(std::size_t distance) {
    while (ahead_.size() <= distance) ahead_.push_back(lexer_());
    return antlr::span_of(&source_, ahead_[distance].get());
  }

  bool is_at_new_item() {
    const Span first = peek(0);
    if (first.start().line == previous_.start().line || first.start().column > item_column_) return false;
    if (first.text() == "length" || first.text() == "fps") return true;
    return (first.text() == "time" || first.text() == "stream") && peek(2).text() == "{";
  }

  antlr::TokenPointer close_one() {
    diagnostics_.report(codes::movie::syntax, open_.back(), "this `{{` has no `}}`")
        .guess("close it before the next item", previous_.at_end(), " }");
    open_.pop_back();
    --missing_;
    return antlr::token_before(*ahead_.front(), MovieLexer::CLOSE);
  }

  const SourceFile& source_;
  antlr::TokenSupply lexer_;
  std::ptrdiff_t missing_;
  Diagnostics& diagnostics_;
  std::deque<antlr::TokenPointer> ahead_;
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
