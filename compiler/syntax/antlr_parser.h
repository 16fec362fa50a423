#pragma once

#include <optional>
#include <string>

#include "support/limits.h"
#include "syntax/antlr_predictions.h"
#include "syntax/antlr_tree.h"

namespace gfc::antlr {

/// Thrown through the parser when the text nests beyond the limit.
struct NestedTooDeep {
  Span span;
};

/// A block rule that can be of any length, and what converts the elements that it has so far, so that they need not be
/// kept. The rule must not nest.
struct LongBlock {
  std::size_t rule = SIZE_MAX;
  std::function<void(antlr4::ParserRuleContext*)> take_elements;
};

/// What a thread knows of one grammar's parser.
struct ParserTables {
  explicit ParserTables(const antlr4::Parser& parser);

  /// By type of token: the character that a bracket or a semicolon is spelled with; otherwise 0.
  std::string punctuation;
  Predictions predictions;
};

/// The `superClass` of every grammar, so it must be included before a generated parser.
///
/// Generated code calls its base class several times for each token. ANTLR's serves any stream, listeners and its own
/// recovery, through virtual calls and the heap. This one builds the same tree from a TokenWindow, inline, and counts
/// the nesting. It takes over by overriding what is virtual and by hiding the rest, which is why its names are ANTLR's.
class ParserBase : public antlr4::Parser {
 public:
  /// `tokens` must be a TokenWindow.
  explicit ParserBase(antlr4::TokenStream* tokens) : Parser(tokens), _input(static_cast<TokenWindow*>(tokens)) {}

  /// Comes before any rule.
  void work_with(ParserTables& tables);
  /// Frees the tree and the tokens of the item that was parsed.
  void forget_item();
  /// Between two elements of a block: whether so many tokens are held that those elements should be taken and
  /// forgotten.
  bool holds_much() const { return _input->index() - latest_start_ > tokens_worth_forgetting; }
  /// Leaves the block that is being parsed without children. Recovery looks back at tokens, so the item's first ones
  /// stay, and the latest; those between are whole elements.
  void forget_elements();

  TokenWindow& tokens() { return *_input; }
  /// The index of the rule that is being parsed.
  std::size_t current_rule() const { return open_rules_.back(); }
  char punctuation(std::size_t token_type) const { return token_type == EOF ? '\0' : tables_->punctuation[token_type]; }
  /// The indices of the tokens that open them.
  std::vector<std::size_t>& open_brackets() { return open_brackets_; }

  antlr4::Token* match(std::size_t type) final {
    if (_input->LA(1) != type) return _errHandler->recoverInline(this);
    _matchedEOF = _matchedEOF || type == EOF;
    return consume();
  }

  antlr4::Token* consume() final {
    ParserToken* token = _input->LT(1);
    _input->consume();
    token->leaf.parent = _ctx;
    _ctx->children.push_back(&token->leaf);
    if (punctuation(token->lexeme.type) != '\0' || open_rules_.size() > most_open_rules) follow_nesting(*token);
    return token;
  }

  void enterRule(antlr4::ParserRuleContext* rule, std::size_t state, std::size_t index) final {
    if (_ctx != nullptr) _ctx->children.push_back(rule);
    open(rule, state, index);
  }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): generated code calls this one.
  void exitRule() {
    _ctx->stop = _input->LT(_matchedEOF ? 1 : -1);
    setState(_ctx->invokingState);
    _ctx = static_cast<antlr4::ParserRuleContext*>(_ctx->parent);
    open_rules_.pop_back();
  }

  /// It has work only for alternatives with labels, which Tree does not take.
  void enterOuterAlt(antlr4::ParserRuleContext* /*rule*/, std::size_t /*alternative*/) final {}

  using Parser::enterRecursionRule;
  void enterRecursionRule(antlr4::ParserRuleContext* rule, std::size_t state, std::size_t index, int precedence) final {
    _precedenceStack.push_back(precedence);
    open(rule, state, index);
  }

  void unrollRecursionContexts(antlr4::ParserRuleContext* parent) final {
    _precedenceStack.pop_back();
    _ctx->stop = _input->LT(-1);
    _ctx->parent = parent;
    if (parent != nullptr) parent->children.push_back(_ctx);
    _ctx = parent;
    open_rules_.pop_back();
  }

  template <typename Simulator>
  ParserBase* getInterpreter() {
    return this;
  }

  // NOLINTNEXTLINE(readability-identifier-naming): generated code calls it.
  std::size_t adaptivePredict(TokenWindow* tokens, std::size_t decision, antlr4::ParserRuleContext* /*rule*/) {
    const std::size_t known = tables_->predictions.recall(decision, _precedenceStack.back(), *tokens);
    return known != 0 ? known : predict_afresh(decision);
  }

 protected:
  TokenWindow* const _input;
  Tree _tracker;

 private:
  /// No grammar spends more than eight rules on one level of brackets. Bounding the rules as well as the brackets stops
  /// what nests without any, such as a run of prefix operators.
  static constexpr std::size_t most_open_rules = 8 * limits::nesting;
  static constexpr std::size_t tokens_worth_forgetting = 2'000;

  void open(antlr4::ParserRuleContext* rule, std::size_t state, std::size_t index) {
    setState(state);
    rule->start = _input->LT(1);
    _ctx = rule;
    open_rules_.push_back(index);
  }

  void follow_nesting(const ParserToken& token);
  std::size_t predict_afresh(std::size_t decision);

  ParserTables* tables_ = nullptr;
  std::vector<std::size_t> open_rules_;
  std::vector<std::size_t> open_brackets_;
  /// Indices of tokens: where the item's first ones end, once that is settled, and where those not yet forgotten start.
  std::optional<std::size_t> first_end_;
  std::size_t latest_start_ = 0;
};

}  // namespace gfc::antlr

namespace gfc::grammar {
using antlr::ParserBase;
using antlr::Rule;
}  // namespace gfc::grammar
