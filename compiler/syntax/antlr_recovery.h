#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include <antlr4-runtime.h>

#include "core/diagnostics.h"
#include "syntax/antlr_grammar.h"
#include "syntax/antlr_parser.h"

namespace gfc::antlr {

/// Our policy for mistakes: abandon the construct that holds one, report it once, and resume on the next line outside
/// that construct's braces. ANTLR's own policy invents and drops tokens, which leaves holes anywhere in a tree.
class Recovery final : public antlr4::ANTLRErrorStrategy {
 public:
  Recovery(ParserBase& parser, const Grammar& grammar, const LongBlock& long_block);

  /// Returns the mistakes in the item that was just parsed.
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

 private:
  char punctuation(const antlr4::Token& token) const { return parser_.punctuation(token.getType()); }
  /// Reports and passes over each line that starts no element of the block that is being parsed.
  void skip_to_element();
  void report(antlr4::Token& found, const antlr4::misc::IntervalSet& expected);
  void abandon(const antlr4::Token& first, bool inside_block);
  void skip_construct(const antlr4::Token& first, bool inside_block);
  std::optional<Span> unclosed_brace(const antlr4::Token& first) const;

  ParserBase& parser_;
  TokenWindow& tokens_;
  const Grammar& grammar_;
  const LongBlock& long_block_;
  /// The grammar's, as a mask, since every choice in a rule asks.
  std::bitset<64> block_rules_;
  std::vector<Diagnostic> mistakes_;
  std::vector<Span> abandoned_;
  std::optional<std::size_t> last_reported_;
  bool unwinding_ = false;
};

/// Says, in the author's words, why `parser` cannot go on at the token `found`, where one of `expected` should be.
Diagnostic describe_mistake(antlr4::Parser& parser, antlr4::Token& found, const antlr4::misc::IntervalSet& expected,
                            const Grammar& grammar);

}  // namespace gfc::antlr
