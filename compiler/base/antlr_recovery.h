#pragma once

#include <optional>
#include <vector>

#include <antlr4-runtime.h>

#include "base/antlr_grammar.h"
#include "base/diagnostics.h"

namespace gfc::antlr {

/// Thrown through the parser when the text nests beyond the limit.
struct NestedTooDeep {
  Span span;
};

/// Our policy for mistakes: abandon the construct that holds one, report it once, and resume on the next line outside
/// that construct's braces. ANTLR's own policy invents and drops tokens, which leaves holes anywhere in a tree.
///
/// It also listens to the parse, to count the nesting.
class Recovery final : public antlr4::ANTLRErrorStrategy, public antlr4::tree::ParseTreeListener {
 public:
  Recovery(antlr4::Parser& parser, const Grammar& grammar, const SourceFile& file);

  /// Returns the mistakes in the item that was just parsed, and makes ready for the next.
  std::vector<Diagnostic> finish_item(const antlr4::ParserRuleContext& item);

  /// The stretches of text that mistakes have made it give up on so far.
  std::vector<Span> take_abandoned() { return std::move(abandoned_); }

  void reset(antlr4::Parser* /*parser*/) override {}
  antlr4::Token* recoverInline(antlr4::Parser* parser) override { throw antlr4::InputMismatchException(parser); }
  void recover(antlr4::Parser* parser, std::exception_ptr mistake) override;
  void sync(antlr4::Parser* parser) override;
  bool inErrorRecoveryMode(antlr4::Parser* /*parser*/) override { return false; }
  void reportMatch(antlr4::Parser* /*parser*/) override {}
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& mistake) override;

  void enterEveryRule(antlr4::ParserRuleContext* /*rule*/) override { ++rule_depth_; }
  void exitEveryRule(antlr4::ParserRuleContext* /*rule*/) override { --rule_depth_; }
  void visitTerminal(antlr4::tree::TerminalNode* node) override;
  void visitErrorNode(antlr4::tree::ErrorNode* /*node*/) override {}

 private:
  /// The character that a bracket or a semicolon is spelled with; otherwise 0.
  char punctuation(const antlr4::Token& token) const;
  void report(antlr4::Token& found, const antlr4::misc::IntervalSet& expected);
  void abandon(const antlr4::Token& first, bool inside_block);
  void skip_construct(const antlr4::Token& first, bool inside_block);
  std::optional<Span> unclosed_brace(const antlr4::Token& first) const;

  antlr4::Parser& parser_;
  antlr4::TokenStream& tokens_;
  const Grammar& grammar_;
  const SourceFile& file_;
  std::vector<char> punctuation_;
  std::vector<Diagnostic> mistakes_;
  std::vector<Span> abandoned_;
  std::optional<std::size_t> last_reported_;
  bool unwinding_ = false;
  std::size_t rule_depth_ = 0;
  /// The token indices of the brackets that are open.
  std::vector<std::size_t> open_brackets_;
};

}  // namespace gfc::antlr
