#include "base/antlr_streams.h"

#include "base/text.h"

namespace gfc::antlr {
namespace {

/// ASCII's own "substitute" stands for the characters beyond it, and a real one in the text for another control.
constexpr std::size_t substitute = 0x1A;
constexpr std::size_t other_control = 0x01;

}  // namespace

TextStream::Symbol TextStream::symbol_at(std::size_t offset) const {
  if (offset >= text_.size()) return {EOF, 0};
  const auto byte = static_cast<unsigned char>(text_[offset]);
  if (byte >= ' ' && byte < 0x80) return {byte, 1};
  if (byte == '\r') return {'\n', line_end_size(text_.substr(offset))};
  if (byte < ' ') return {byte == substitute ? other_control : byte, 1};
  const auto [value, size] = first_code_point(text_.substr(offset));
  const bool is_curly_quote = value >= U'“' && value <= U'„';
  return {is_curly_quote ? value : is_unusual_space(value) ? ' ' : substitute, size};
}

std::size_t TextStream::LA(ssize_t distance) {
  std::size_t offset = offset_;
  for (; distance > 1; --distance) offset += symbol_at(offset).size;
  return symbol_at(offset).value;
}

std::string TextStream::getText(const antlr4::misc::Interval& interval) {
  return std::string(text_.substr(interval.a, interval.b - interval.a + 1));
}

void TokenWindow::discard_consumed() {
  // The last token consumed stays, as LT(-1).
  for (; first_ + 1 < next_; ++first_) tokens_.pop_front();
}

antlr4::Token* TokenWindow::LT(ssize_t distance) {
  if (distance < 0) return next_ < first_ - distance ? nullptr : get(next_ + distance);
  const std::size_t wanted = next_ + distance - 1;
  while (wanted >= size()) {
    if (!tokens_.empty() && tokens_.back()->getType() == EOF) return tokens_.back().get();
    TokenPointer token = supply_();
    static_cast<antlr4::WritableToken&>(*token).setTokenIndex(size());
    tokens_.push_back(std::move(token));
  }
  return tokens_[wanted - first_].get();
}

std::size_t TokenWindow::LA(ssize_t distance) {
  const antlr4::Token* token = LT(distance);
  return token == nullptr ? antlr4::Token::INVALID_TYPE : token->getType();
}

void TokenWindow::consume() {
  if (LA(1) != EOF) ++next_;
}

TokenPointer token_before(const antlr4::Token& token, std::size_t type) {
  auto made_up = std::make_unique<antlr4::CommonToken>(type);
  made_up->setStartIndex(token.getStartIndex());
  made_up->setStopIndex(token.getStartIndex() - 1);
  made_up->setLine(token.getLine());
  return made_up;
}

}  // namespace gfc::antlr
