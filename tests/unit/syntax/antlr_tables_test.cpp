// The bridge's flat tables must give what ANTLR's own simulators do.

#include <random>

#include "support/text.h"
#include "syntax/antlr_parser.h"
#include "testing.h"

#include <AxiLexer.h>
#include <KicadLexer.h>
#include <MetaLexer.h>
#include <MlfLexer.h>
#include <MovieLexer.h>
#include <NetlistLexer.h>
#include <SbaLexer.h>
#include <SblLexer.h>
#include <SblParser.h>
#include <SheepLexer.h>
#include <SifLexer.h>
#include <XrefLexer.h>

namespace gfc::test {
namespace {

/// A token's type, whether it is a comment, and its text as the grammars see it.
using Seen = std::tuple<std::size_t, bool, std::string>;

std::string random_text(std::mt19937& random, std::size_t most_pieces) {
  static const std::vector<std::string> pieces{
      " ",    " ",    "\t",     "\n",    "\r\n", "\r",   "\r\r\n", "\"",   "\\",     "“",  "”",   "„",
      "é",    "😀",   "\u00A0", "\x1A",  "/",    "*",    "//",     "/*",   "*/",     "#",  "{",   "}",
      "[",    "]",    "(",      ")",     ",",    ":",    "=",      ".",    "-",      "+",  "<",   "&",
      "0",    "12",   "e",      "x",     "ms",   "name", "time",   "if",   "wait",   "to", "not", "race",
      "send", "SHOT", "link",   "TRACK", ".REM", "fn",   "or",     "comp", "stream", ";"};
  std::string text;
  for (std::size_t count = random() % most_pieces; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

std::string folded(std::string_view text) {
  std::string result;
  for (; !text.empty(); text.remove_prefix(antlr::first_character(text).size))
    append_code_point(result, antlr::first_character(text).value);
  return result;
}

template <typename Lexer>
void expect_the_same_tokens() {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const SourceFile file("text", random_text(random, 30));
    std::vector<Seen> ours, theirs;
    antlr::Scanner scanner(antlr::LexerTable::of<Lexer>(), file.whole());
    for (antlr::Lexeme token = scanner.next(); token.type != antlr4::Token::EOF; token = scanner.next())
      ours.emplace_back(token.type, scanner.was_comment(), folded(token.span.text()));
    antlr4::ANTLRInputStream characters(folded(file.text()));
    Lexer lexer(&characters);
    for (const auto& token : lexer.getAllTokens())
      theirs.emplace_back(token->getType(), token->getChannel() == antlr4::Token::HIDDEN_CHANNEL, token->getText());
    ASSERT_EQ(ours, theirs) << lexer.getGrammarFileName() << ": " << file.text();
    ASSERT_EQ(lexer.getNumberOfSyntaxErrors(), 0) << lexer.getGrammarFileName() << ": " << file.text();
  }
}

template <typename... Lexers>
void expect_the_same_tokens_of_each() {
  (expect_the_same_tokens<Lexers>(), ...);
}

TEST(AntlrTables, CutAnyTextIntoTheTokensOfAntlrsLexers) {
  using namespace grammar;
  expect_the_same_tokens_of_each<AxiLexer, KicadLexer, MetaLexer, MlfLexer, MovieLexer, NetlistLexer, SbaLexer,
                                 SblLexer, SheepLexer, SifLexer, XrefLexer>();
}

/// 0 where there is none.
std::size_t alternative_from(const std::function<std::size_t()>& predict) {
  try {
    return predict();
  } catch (const antlr4::NoViableAltException&) {
    return 0;
  }
}

TEST(AntlrTables, RecallOnlyTheChoicesThatAntlrWouldMake) {
  constexpr int precedences = 8;
  std::mt19937 random(1);
  const SourceFile file("text", read_file(source_root() / "examples/monsters/crab.sbl") + random_text(random, 200));
  antlr::TokenWindow tokens(
      antlr::supply_from<antlr::Scanner>(antlr::LexerTable::of<grammar::SblLexer>(), file.whole()));
  grammar::SblParser parser(&tokens);
  antlr::ParserTables tables(parser);
  parser.work_with(tables);
  auto* simulator = parser.antlr4::Parser::getInterpreter<antlr4::atn::ParserATNSimulator>();
  antlr::Rule rule;
  std::size_t recalled = 0;
  for (; tokens.LA(1) != antlr4::Token::EOF; tokens.consume()) {
    for (std::size_t decision = 0; decision < parser.getATN().getNumberOfDecisions(); ++decision) {
      const auto precedence = static_cast<int>(random() % precedences);
      parser.enterRecursionRule(&rule, 0, 0, precedence);
      recalled += tables.predictions.recall(decision, precedence, tokens) != 0 ? 1 : 0;
      ASSERT_EQ(alternative_from([&] { return parser.adaptivePredict(&tokens, decision, &rule); }),
                alternative_from([&] { return simulator->adaptivePredict(&tokens, decision, &rule); }))
          << "decision " << decision << " at token " << tokens.index();
      parser.unrollRecursionContexts(nullptr);
    }
  }
  EXPECT_GT(recalled, 1'000);
}

}  // namespace
}  // namespace gfc::test
