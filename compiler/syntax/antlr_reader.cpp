#include "syntax/antlr_reader.h"

#include "syntax/antlr_recovery.h"

namespace gfc::antlr {

Span ReaderBase::span(const antlr4::ParserRuleContext* rule) const {
  const auto *first = static_cast<const ParserToken*>(rule->start), *last = static_cast<const ParserToken*>(rule->stop);
  const bool is_empty = last == nullptr || last->index < first->index;
  return is_empty ? span(first).at_start() : span(first).through(span(last));
}

TokenSupply ReaderBase::tokens_of(LexerTable& lexer, const TokenFilter& filter) {
  TokenSupply supply = [this, scanner = Scanner(lexer, text_)]() mutable {
    Lexeme token = scanner.next();
    for (; scanner.was_comment(); token = scanner.next()) context_.comments.push_back(token.span);
    return token;
  };
  return filter ? filter(std::move(supply)) : supply;
}

void ReaderBase::read_items(ParserBase& parser, const ParseItem& parse, const ConvertItem& convert) {
  const auto recovery = std::make_shared<Recovery>(parser, grammar_, long_block_);
  parser.setErrorHandler(recovery);
  try {
    while (parser.tokens().LA(1) != antlr4::Token::EOF && !context_.cancellation.stop_requested()) {
      antlr4::ParserRuleContext* item = parse();
      std::vector<Diagnostic> mistakes = recovery->finish_item(*item);
      item_is_clean_ = mistakes.empty();
      for (Diagnostic& mistake : mistakes) context_.diagnostics.add(std::move(mistake));
      convert(item);
      parser.forget_item();
    }
  } catch (const NestedTooDeep& deep) {
    context_.diagnostics.report(codes::nested_too_deep, deep.span, "this is nested deeper than the limit of {} levels",
                                limits::nesting);
    abandoned_.add(text_);
  }
  for (const Span stretch : recovery->take_abandoned()) abandoned_.add(stretch);
}

}  // namespace gfc::antlr
