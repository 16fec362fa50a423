#include "syntax/antlr_recovery.h"

#include <algorithm>
#include <utility>

#include "core/span_parts.h"

namespace gfc::antlr {
namespace {

std::size_t indentation(Span place) { return indentation_at(place).text().size(); }

}  // namespace

Recovery::Recovery(ParserBase& parser, const Grammar& grammar, const LongBlock& long_block)
    : parser_(parser), tokens_(parser.tokens()), grammar_(grammar), long_block_(long_block) {
  for (const std::size_t rule : grammar.block_rules) block_rules_.set(rule);
}

void Recovery::reportError(antlr4::Parser* /*parser*/, const antlr4::RecognitionException& mistake) {
  if (std::exchange(unwinding_, true)) return;
  antlr4::Token& found = *mistake.getOffendingToken();
  const auto* choice = dynamic_cast<const antlr4::NoViableAltException*>(&mistake);
  if (choice == nullptr || &found == parser_.getCurrentToken()) return report(found, parser_.getExpectedTokens());
  // The parser was looking ahead. What could have come is known to the paths that were still open.
  antlr4::misc::IntervalSet expected;
  for (const auto& path : choice->getDeadEndConfigs()->configs)
    expected.addAll(parser_.getATN().nextTokens(path->state));
  report(found, expected);
}

void Recovery::report(antlr4::Token& found, const antlr4::misc::IntervalSet& expected) {
  if (last_reported_ && found.getTokenIndex() <= *last_reported_) return;
  last_reported_ = found.getTokenIndex();
  mistakes_.push_back(describe_mistake(parser_, found, expected, grammar_));
}

void Recovery::recover(antlr4::Parser* /*parser*/, std::exception_ptr mistake) {
  const antlr4::ParserRuleContext& rule = *parser_.getContext();
  const bool is_item = rule.parent == nullptr;
  if (!is_item && !grammar_.recovery_rules.contains(rule.getRuleIndex())) std::rethrow_exception(mistake);
  unwinding_ = false;
  abandon(*rule.start, !is_item);
}

void Recovery::sync(antlr4::Parser* /*parser*/) {
  if (!block_rules_.test(parser_.current_rule())) return;
  skip_to_element();
  if (parser_.current_rule() != long_block_.rule || !mistakes_.empty() || !parser_.holds_much()) return;
  long_block_.take_elements(parser_.getContext());
  parser_.forget_elements();
}

void Recovery::skip_to_element() {
  const antlr4::atn::ATN& network = parser_.getATN();
  const antlr4::misc::IntervalSet& viable = network.nextTokens(network.states[parser_.getState()]);
  while (tokens_.LA(1) != antlr4::Token::EOF && punctuation(*tokens_.LT(1)) != '}' && !viable.contains(tokens_.LA(1))) {
    report(*tokens_.LT(1), viable);
    abandon(*tokens_.LT(1), true);
  }
}

void Recovery::abandon(const antlr4::Token& first, bool inside_block) {
  skip_construct(first, inside_block);
  abandoned_.push_back(span_of(&first).through(span_of(tokens_.LT(1)).at_start()));
}

void Recovery::skip_construct(const antlr4::Token& first, bool inside_block) {
  std::size_t braces = 0, parentheses = 0;
  const bool braces_span_lines = !grammar_.block_rules.empty();
  std::vector<std::size_t>& open = parser_.open_brackets();
  for (; !open.empty() && open.back() >= first.getTokenIndex(); open.pop_back()) {
    if (braces_span_lines) ++(punctuation(*tokens_.get(open.back())) == '{' ? braces : parentheses);
  }
  const auto indent_of = [](const antlr4::Token& token) { return indentation(span_of(&token)); };
  bool has_body = false;
  while (tokens_.LA(1) != antlr4::Token::EOF) {
    const antlr4::Token& token = *tokens_.LT(1);
    const char mark = braces_span_lines ? punctuation(token) : '\0';
    if (braces == 0 && &token != &first) {
      const bool starts_line = token.getLine() > tokens_.LT(-1)->getLine();
      if (starts_line && !braces_span_lines) return;
      // Lines that are indented further belong to the construct, and so does a `}` under it: its `{` may be missing.
      if (starts_line && indent_of(token) > indent_of(first)) {
        has_body = true;
      } else if (starts_line && mark == '}' && has_body && indent_of(token) == indent_of(first)) {
        braces = 1;
      } else if (starts_line && mark != '{') {
        return;
      }
      if (mark == '}' && braces == 0 && inside_block) return;
    }
    if (mark == '{') ++braces;
    if (mark == '}' && braces > 0) --braces;
    if (mark == '(' || mark == '[') ++parentheses;
    if ((mark == ')' || mark == ']') && parentheses > 0) --parentheses;
    tokens_.consume();
    if (mark == ';' && braces == 0 && parentheses == 0 && !has_body) return;
  }
}

/// Where the item's braces do not balance, picks the one whose contents first step back to its own indentation.
std::optional<Span> Recovery::unclosed_brace(const antlr4::Token& first) const {
  struct Opened {
    Span brace;
    std::size_t indentation;
  };
  std::vector<Opened> open;
  std::optional<Span> suspect;
  std::size_t line = 0;
  std::size_t indent = 0;
  for (std::size_t index = first.getTokenIndex(); index < tokens_.index(); ++index) {
    const antlr4::Token& token = *tokens_.get(index);
    const Span span = span_of(&token);
    if (span.empty() || line_end_size(span.text()) != 0) continue;
    const char mark = punctuation(token);
    if (std::exchange(line, token.getLine()) != token.getLine()) {
      indent = indentation(span);
      const std::size_t least_inside = open.empty() ? 0 : open.back().indentation + (mark == '}' ? 0 : 1);
      if (!suspect && indent < least_inside) suspect = open.back().brace;
    }
    if (mark == '{') open.push_back({span, indent});
    if (mark == '}' && !open.empty()) open.pop_back();
  }
  if (open.empty()) return std::nullopt;
  return suspect ? suspect : open.back().brace;
}

std::vector<Diagnostic> Recovery::finish_item(const antlr4::ParserRuleContext& item) {
  if (mistakes_.empty() || grammar_.block_rules.empty() || tokens_.LA(1) != antlr4::Token::EOF) {
    return std::exchange(mistakes_, {});
  }
  const std::string_view last = parser_.getVocabulary().getSymbolicName(tokens_.LA(-1));
  const auto brace = unclosed_brace(*item.start);
  if (brace && last != "UNCLOSED_COMMENT") {
    // A string that ran to the end of its line may have taken the brace with it, and is then the one mistake.
    const bool is_explained = std::ranges::any_of(mistakes_, [&](const Diagnostic& mistake) {
      return mistake.span.begin > brace->begin && mistake.span.text().size() > 1 &&
             mistake.span.text().find('}') != std::string_view::npos;
    });
    if (is_explained) {
      mistakes_.resize(1);
    } else {
      // Whatever went wrong after the brace follows from it.
      std::erase_if(mistakes_, [&](const Diagnostic& mistake) { return mistake.span.begin >= brace->begin; });
      mistakes_.push_back({&grammar_.syntax_error, Severity::error, *brace, "this `{` has no `}`"});
    }
  }
  return std::exchange(mistakes_, {});
}

}  // namespace gfc::antlr
