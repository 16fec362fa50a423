#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include <antlr4-runtime.h>

#include "base/source.h"

namespace gfc::antlr {

/// Feeds a lexer straight from a span of UTF-8, so that a token's indices are byte offsets in its file.
///
/// It folds what grammars need not tell apart (see grammars/Common.g4). That also keeps nearly all input within the
/// ASCII range that the lexer's cache covers.
class TextStream final : public antlr4::CharStream {
 public:
  explicit TextStream(Span span) : text_(span.file->text().substr(0, span.end)), offset_(span.begin) {}

  void consume() override { offset_ += symbol_at(offset_).size; }
  std::size_t LA(ssize_t distance) override;
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::size_t index() override { return offset_; }
  void seek(std::size_t offset) override { offset_ = offset; }
  std::size_t size() override { return text_.size(); }
  std::string getSourceName() const override { return {}; }
  std::string getText(const antlr4::misc::Interval& interval) override;
  std::string toString() const override { return std::string(text_); }

 private:
  struct Symbol {
    std::size_t value;
    std::size_t size;
  };
  Symbol symbol_at(std::size_t offset) const;

  std::string_view text_;
  std::size_t offset_;
};

using TokenPointer = std::unique_ptr<antlr4::Token>;
/// Yields the tokens that the parser is to see, one a call.
using TokenSupply = std::function<TokenPointer()>;

/// The tokens that the `next()` of a new Filter yields.
template <typename Filter, typename... Arguments>
TokenSupply supply_from(Arguments&&... arguments) {
  return [filter = std::make_shared<Filter>(std::forward<Arguments>(arguments)...)] { return filter->next(); };
}

/// A token stream that holds only the tokens since `discard_consumed()`, since ANTLR's tokens and tree take about a
/// hundred times the bytes that they stand for.
class TokenWindow final : public antlr4::TokenStream {
 public:
  TokenWindow(antlr4::TokenSource& source, TokenSupply supply) : source_(source), supply_(std::move(supply)) {}

  void discard_consumed();

  antlr4::Token* LT(ssize_t distance) override;
  std::size_t LA(ssize_t distance) override;
  antlr4::Token* get(std::size_t index) const override { return tokens_.at(index - first_).get(); }
  void consume() override;
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::size_t index() override { return next_; }
  void seek(std::size_t index) override { next_ = index; }
  std::size_t size() override { return first_ + tokens_.size(); }
  antlr4::TokenSource* getTokenSource() const override { return &source_; }

  // ANTLR wants these only for its own messages, which are never shown.
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval& /*interval*/) override { return {}; }
  std::string getText(antlr4::RuleContext* /*rule*/) override { return {}; }
  std::string getText(antlr4::Token* /*start*/, antlr4::Token* /*stop*/) override { return {}; }

 private:
  antlr4::TokenSource& source_;
  TokenSupply supply_;
  std::deque<TokenPointer> tokens_;
  /// The indices of the front of the window, and of the first token not yet consumed.
  std::size_t first_ = 0;
  std::size_t next_ = 0;
};

/// A token with no text, for a filter to put before this one.
TokenPointer token_before(const antlr4::Token& token, std::size_t type);

inline Span span_of(const SourceFile* file, const antlr4::Token* token) {
  return {file, static_cast<std::uint32_t>(token->getStartIndex()),
          static_cast<std::uint32_t>(token->getStopIndex() + 1)};
}

}  // namespace gfc::antlr
