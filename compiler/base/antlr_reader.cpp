#include "base/antlr_reader.h"

#include "base/limits.h"

namespace gfc::antlr {

Span ReaderBase::span(const antlr4::ParserRuleContext* rule) const {
  const Span first = span(rule->start);
  const bool is_empty = rule->stop == nullptr || rule->stop->getTokenIndex() < rule->start->getTokenIndex();
  return is_empty ? first.at_start() : first.through(span(rule->stop));
}

TokenSupply ReaderBase::tokens_of(antlr4::Lexer& lexer, const TokenFilter& filter) {
  // Every grammar ends in a rule that takes any character, so a lexer has nothing to report.
  lexer.removeErrorListeners();
  TokenSupply supply = [this, &lexer] {
    TokenPointer token = lexer.nextToken();
    for (; token->getChannel() != antlr4::Token::DEFAULT_CHANNEL; token = lexer.nextToken()) {
      context_.comments.push_back(span(token.get()));
    }
    return token;
  };
  return filter ? filter(std::move(supply)) : supply;
}

void ReaderBase::read_items(antlr4::Parser& parser, TokenWindow& tokens, const ParseItem& parse,
                            const ConvertItem& convert) {
  const auto recovery = std::make_shared<Recovery>(parser, grammar_, *text_.file);
  parser.removeErrorListeners();
  parser.setErrorHandler(recovery);
  parser.addParseListener(recovery.get());
  // No grammar needs full-context prediction, so there is no slower second pass.
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(antlr4::atn::PredictionMode::SLL);
  try {
    while (tokens.LA(1) != antlr4::Token::EOF && !context_.cancellation.stop_requested()) {
      antlr4::ParserRuleContext* item = parse();
      std::vector<Diagnostic> mistakes = recovery->finish_item(*item);
      item_is_clean_ = mistakes.empty();
      for (Diagnostic& mistake : mistakes) context_.diagnostics.add(std::move(mistake));
      convert(item);
      parser.getTreeTracker().reset();
      tokens.discard_consumed();
    }
  } catch (const NestedTooDeep& deep) {
    context_.diagnostics.report(codes::nested_too_deep, deep.span, "this is nested deeper than the limit of {} levels",
                                limits::nesting);
    abandoned_.add(text_);
  }
  for (const Span stretch : recovery->take_abandoned()) abandoned_.add(stretch);
}

}  // namespace gfc::antlr
