#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <antlr4-runtime.h>

#include "syntax/antlr_scanner.h"

namespace gfc::antlr {

/// Yields the tokens that the parser is to see, one a call.
using TokenSupply = std::function<Lexeme()>;

/// The tokens that the `next()` of a new Filter yields.
template <typename Filter, typename... Arguments>
TokenSupply supply_from(Arguments&&... arguments) {
  return [filter = Filter(std::forward<Arguments>(arguments)...)]() mutable { return filter.next(); };
}

/// A token as the parser sees it, and its leaf in the tree. Its start and stop are byte offsets in its file.
struct ParserToken final : antlr4::Token {
  Lexeme lexeme{};
  std::size_t index = 0;
  antlr4::tree::TerminalNodeImpl leaf{this};

  std::size_t getType() const override { return lexeme.type; }
  std::size_t getTokenIndex() const override { return index; }
  std::size_t getStartIndex() const override { return lexeme.span.begin; }
  std::size_t getStopIndex() const override { return std::size_t{lexeme.span.end} - 1; }
  std::size_t getLine() const override { return lexeme.span.file->line_of(lexeme.span.begin); }
  std::size_t getCharPositionInLine() const override { return lexeme.span.start().column - 1; }
  std::size_t getChannel() const override { return DEFAULT_CHANNEL; }
  std::string getText() const override { return std::string(lexeme.span.text()); }
  std::string toString() const override { return getText(); }
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  antlr4::CharStream* getInputStream() const override { return nullptr; }
};

inline Span span_of(const antlr4::Token* token) { return static_cast<const ParserToken*>(token)->lexeme.span; }

/// A token stream that holds only the tokens since `discard_consumed()`, and uses their memory again.
class TokenWindow final : public antlr4::TokenStream {
 public:
  explicit TokenWindow(TokenSupply supply) : supply_(std::move(supply)) {}

  void discard_consumed();
  /// Takes out the consumed tokens between these indices. Those after them are numbered as if they had never been.
  void cut_out(std::size_t first, std::size_t end);

  ParserToken* LT(ssize_t distance) override {
    if (distance < 0) return next_ < static_cast<std::size_t>(-distance) ? nullptr : slots_[next_ + distance].get();
    const std::size_t slot = next_ + distance - 1;
    return slot < filled_ ? slots_[slot].get() : fill_to(slot);
  }
  std::size_t LA(ssize_t distance) override {
    const ParserToken* token = LT(distance);
    return distance < 0 && token == nullptr ? antlr4::Token::INVALID_TYPE : token->lexeme.type;
  }
  ParserToken* get(std::size_t index) const override { return slots_.at(index - first_).get(); }
  void consume() override {
    if (LA(1) != EOF) ++next_;
  }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::size_t index() override { return first_ + next_; }
  void seek(std::size_t index) override { next_ = index - first_; }
  std::size_t size() override { return first_ + filled_; }

  // ANTLR wants these only for its own messages and its own recovery, which are never used.
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval& /*interval*/) override { return {}; }
  std::string getText(antlr4::RuleContext* /*rule*/) override { return {}; }
  std::string getText(antlr4::Token* /*start*/, antlr4::Token* /*stop*/) override { return {}; }

 private:
  /// Closes the gap that `count` consumed tokens leave, and keeps their memory at the back.
  void drop_slots_before(std::size_t end, std::size_t count);
  /// Gives the token of that slot, or else the EOF before it.
  ParserToken* fill_to(std::size_t slot);

  TokenSupply supply_;
  std::vector<std::unique_ptr<ParserToken>> slots_;
  /// The index of the token in the first slot.
  std::size_t first_ = 0;
  /// The first slots that are not consumed, and that hold no token.
  std::size_t next_ = 0;
  std::size_t filled_ = 0;
};

}  // namespace gfc::antlr
