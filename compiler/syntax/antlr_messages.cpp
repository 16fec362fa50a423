#include <algorithm>
#include <optional>

#include "core/decimal_comma.h"
#include "support/text.h"
#include "syntax/antlr_recovery.h"
#include "syntax/antlr_streams.h"

namespace gfc::antlr {
namespace {

constexpr std::size_t most_alternatives_named = 5;
constexpr std::string_view end_of_line = "the end of the line";

class Describer {
 public:
  Describer(antlr4::Parser& parser, antlr4::Token& found, const Grammar& grammar)
      : parser_(parser), found_(found), grammar_(grammar), span_(span_of(&found)) {}

  Diagnostic describe(const std::vector<ssize_t>& expected) {
    const std::string_view kind = symbolic_name(found_.getType());
    if (kind == "UNCLOSED_STRING") return error(span_, "this string has no closing quote");
    if (kind == "UNCLOSED_COMMENT")
      return error({span_.file, span_.begin, span_.begin + 2}, "this comment has no `*/`");

    const std::string wanted = expected_words(expected);
    if (wanted.empty()) return error(place(), "did not expect " + found_words() + " here");

    // What is missing from the end of a line belongs to that line, and not to whatever starts the next.
    const std::size_t index = found_.getTokenIndex();
    const antlr4::Token* previous = index == 0 ? nullptr : parser_.getTokenStream()->get(index - 1);
    if (const auto typo = misspelt_keyword(previous)) return *typo;
    const bool starts_item = parser_.getContext()->parent == nullptr && parser_.getContext()->start == &found_;
    if (previous != nullptr && previous->getLine() < found_.getLine() && !starts_item &&
        symbolic_name(previous->getType()) != "NEWLINE" && !starts_element()) {
      const Span before = span_of(previous);
      return error(before, formatted("expected {} after `{}`", wanted, excerpt(before.text())));
    }
    Diagnostic diagnostic = error(place(), formatted("expected {}, but found {}", wanted, found_words()));
    if (const auto advice = grammar_.advice.find(span_.text()); advice != grammar_.advice.end()) {
      diagnostic.message += formatted("; {}", advice->second);
    }
    return span_.text().size() > 2 ? diagnostic.suggest(keywords(expected)) : diagnostic;
  }

 private:
  Diagnostic error(Span span, std::string message) const {
    return {&grammar_.syntax_error, Severity::error, span, std::move(message)};
  }

  /// `wiat 3` starts well enough, as a name, so the parser stumbles only on what follows it.
  std::optional<Diagnostic> misspelt_keyword(const antlr4::Token* previous) const {
    if (previous == nullptr || symbolic_name(previous->getType()) != "NAME" ||
        previous->getLine() != found_.getLine() || grammar_.advice.contains(span_.text())) {
      return std::nullopt;
    }
    const Span word = span_of(previous);
    for (const antlr4::tree::ParseTree* node = parser_.getContext(); node != nullptr; node = node->parent) {
      const auto& rule = static_cast<const antlr4::ParserRuleContext&>(*node);
      if (rule.start != previous || !grammar_.recovery_rules.contains(rule.getRuleIndex())) continue;
      const antlr4::atn::ATN& network = parser_.getATN();
      Diagnostic diagnostic =
          error(word, formatted("`{}` is no keyword, so {} cannot follow it", excerpt(word.text()), found_words()));
      diagnostic.suggest(keywords(network.nextTokens(network.ruleToStartState[rule.getRuleIndex()]).toList()));
      if (word.text().size() > 2 && !diagnostic.fixes.empty()) return diagnostic;
    }
    return std::nullopt;
  }

  std::string_view symbolic_name(std::size_t type) const { return parser_.getVocabulary().getSymbolicName(type); }

  std::string_view spelling(std::size_t type) const {
    const std::string_view quoted = parser_.getVocabulary().getLiteralName(type);
    return quoted.empty() ? quoted : quoted.substr(1, quoted.size() - 2);
  }

  bool at_line_end() const { return line_end_size(span_.text()) != 0; }

  Span place() const { return at_line_end() ? span_.at_start() : span_; }

  bool starts_element() const {
    const antlr4::ParserRuleContext* rule = parser_.getContext();
    return grammar_.block_rules.contains(rule->getRuleIndex()) && rule->start != &found_;
  }

  std::string found_words() const {
    if (span_.begin == span_.file->text().size()) return "the end of the file";
    // A token that a language made up has no text, and stands for the character that follows it.
    const std::string_view rest = span_.file->text().substr(span_.begin);
    if (line_end_size(rest) != 0) return std::string(end_of_line);
    return formatted("`{}`", excerpt(span_.empty() ? rest.substr(0, first_code_point(rest).size) : span_.text()));
  }

  /// Words for the rule that could not begin; failing that, for the tokens that could have come.
  std::string expected_words(const std::vector<ssize_t>& expected) const {
    const antlr4::ParserRuleContext* rule = parser_.getContext();
    const auto named = grammar_.rule_words.find(rule->getRuleIndex());
    const bool is_block = grammar_.block_rules.contains(rule->getRuleIndex());
    if (named != grammar_.rule_words.end() && (is_block ? starts_element() : rule->start == &found_)) {
      return std::string(named->second);
    }
    std::vector<std::string> words;
    for (const ssize_t type : expected) {
      std::string word = token_words(static_cast<std::size_t>(type));
      if (!word.empty() && std::ranges::find(words, word) == words.end()) words.push_back(std::move(word));
    }
    return words.size() <= most_alternatives_named ? listed(words, "or") : "";
  }

  std::string token_words(std::size_t type) const {
    if (const auto named = grammar_.token_words.find(type); named != grammar_.token_words.end()) {
      return std::string(named->second);
    }
    if (symbolic_name(type) == "NEWLINE") return std::string(end_of_line);
    return spelling(type).empty() ? "" : formatted("`{}`", spelling(type));
  }

  std::vector<std::string> keywords(const std::vector<ssize_t>& expected) const {
    std::vector<std::string> words;
    for (const ssize_t type : expected) {
      const std::string word = token_words(static_cast<std::size_t>(type));
      if (word.size() > 3 && word.starts_with('`')) words.push_back(word.substr(1, word.size() - 2));
    }
    return words;
  }

  antlr4::Parser& parser_;
  antlr4::Token& found_;
  const Grammar& grammar_;
  Span span_;
};

}  // namespace

Diagnostic describe_mistake(antlr4::Parser& parser, antlr4::Token& found, const antlr4::misc::IntervalSet& expected,
                            const Grammar& grammar) {
  Diagnostic diagnostic = Describer(parser, found, grammar).describe(expected.toList());
  if (grammar.advice.contains(span_of(&found).text())) return diagnostic;
  // Where any word can be a name, the parser stumbles only on what follows `30,5`.
  const auto is_numeric = [](Span token) {
    return token.text().find_first_not_of("+-0123456789,") == std::string::npos;
  };
  const Span place = span_of(&found),
             before = span_of(parser.getTokenStream()->get(std::max<std::size_t>(found.getTokenIndex(), 1) - 1));
  if (is_numeric(place)) mention_decimal_comma(diagnostic, is_numeric(before) ? before.through(place) : place);
  return diagnostic;
}

}  // namespace gfc::antlr
