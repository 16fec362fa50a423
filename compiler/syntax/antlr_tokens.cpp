#include "syntax/antlr_tokens.h"

#include <map>

#include "support/text.h"

namespace gfc::antlr {
namespace {

Token::Kind kind_of(const antlr4::dfa::Vocabulary& vocabulary, std::size_t type) {
  using enum Token::Kind;
  static const std::map<std::string_view, Token::Kind> by_name{
      {"NEWLINE", line_end},   {"COMMENT", comment},        {"UNCLOSED_COMMENT", comment},
      {"STRING", string},      {"UNCLOSED_STRING", string}, {"NUMBER", number},
      {"INT", number},         {"FLOAT", number},           {"DURATION", number},
      {"UNKNOWN", punctuation}};
  if (const auto found = by_name.find(vocabulary.getSymbolicName(type)); found != by_name.end()) return found->second;
  const std::string_view quoted_spelling = vocabulary.getLiteralName(type);
  if (quoted_spelling.empty()) return word;
  return is_letter(quoted_spelling[1]) ? keyword : punctuation;
}

}  // namespace

Tokens tokens_from(LexerTable& lexer, Span text) {
  std::vector<Token::Kind> kinds(lexer.vocabulary().getMaxTokenType() + 1);
  for (std::size_t type = 1; type < kinds.size(); ++type) kinds[type] = kind_of(lexer.vocabulary(), type);
  Tokens tokens;
  Scanner scanner(lexer, text);
  for (Lexeme token = scanner.next(); token.type != antlr4::Token::EOF; token = scanner.next())
    tokens.push_back({kinds[token.type], token.span});
  return tokens;
}

}  // namespace gfc::antlr
