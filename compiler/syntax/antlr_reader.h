#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "core/abandoned.h"
#include "core/parse_context.h"
#include "syntax/antlr_grammar.h"
#include "syntax/antlr_parser.h"

/// The bridge to ANTLR. Only a language's parse file includes it, and no ANTLR type leaves that file.
namespace gfc::antlr {

/// Lets a language add and drop tokens between its lexer and its parser.
using TokenFilter = std::function<TokenSupply(TokenSupply)>;

/// Whether a mistake cut this rule short, so that any of its children may be missing.
inline bool is_broken(const antlr4::ParserRuleContext* rule) { return rule->exception != nullptr; }

/// The nodes down the `left` children of a left-recursive rule, innermost first. Walking this instead of recursing lets
/// a chain of operators be any length.
template <typename Rule>
std::vector<Rule*> left_spine(Rule* rule) {
  std::vector<Rule*> spine;
  for (; rule != nullptr; rule = rule->left) spine.push_back(rule);
  std::ranges::reverse(spine);
  return spine;
}

/// The part of Reader that is the same for every grammar.
class ReaderBase {
 public:
  Span span(const antlr4::Token* token) const { return span_of(token); }
  Span span(antlr4::tree::TerminalNode* node) const { return span(node->getSymbol()); }
  Span span(const antlr4::ParserRuleContext* rule) const;
  /// Whether the item being converted has no mistake anywhere in it.
  bool item_is_clean() const { return item_is_clean_; }
  /// What mistakes made it give up on. Known once the reading is over.
  const Abandoned& abandoned() const { return abandoned_; }
  /// While an item has no mistake, the elements of a long block are taken early. Its tree then has only the rest.
  void take_early(LongBlock block) { long_block_ = std::move(block); }

 protected:
  using ParseItem = std::function<antlr4::ParserRuleContext*()>;
  using ConvertItem = std::function<void(antlr4::ParserRuleContext*)>;

  ReaderBase(Span text, const Grammar& grammar, ParseContext& context)
      : text_(text), grammar_(grammar), context_(context) {}
  TokenSupply tokens_of(LexerTable& lexer, const TokenFilter& filter);
  void read_items(ParserBase& parser, const ParseItem& parse, const ConvertItem& convert);

 private:
  Span text_;
  const Grammar& grammar_;
  ParseContext& context_;
  bool item_is_clean_ = true;
  Abandoned abandoned_;
  LongBlock long_block_;
};

/// Parses a text as a run of items, holding the tokens and tree of only one at a time. Reports every syntax error.
template <typename Lexer, typename Parser>
class Reader : public ReaderBase {
 public:
  Reader(Span text, const Grammar& grammar, ParseContext& context, const TokenFilter& filter = {})
      : ReaderBase(text, grammar, context), tokens_(tokens_of(LexerTable::of<Lexer>(), filter)), parser_(&tokens_) {
    thread_local ParserTables tables(parser_);
    parser_.work_with(tables);
  }

  /// Calls `convert` on each match of `rule`, broken or not, up to the end of the text. The tree dies on its return.
  template <typename Item, typename Convert>
  void for_each(Item* (Parser::*rule)(), const Convert& convert) {
    read_items(
        parser_, [&] { return (parser_.*rule)(); },
        [&](antlr4::ParserRuleContext* item) { convert(static_cast<Item*>(item)); });
  }

 private:
  TokenWindow tokens_;
  Parser parser_;
};

}  // namespace gfc::antlr
