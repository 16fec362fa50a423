#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include <antlr4-runtime.h>

#include "core/source.h"

namespace gfc::antlr {

/// A token as a lexer yields it.
struct Lexeme {
  std::size_t type;
  Span span;

  /// One with no text, for a filter to put before this one.
  Lexeme preceded_by(std::size_t other_type) const { return {other_type, span.at_start()}; }
};

/// A character as the grammars see it, which folds what they need not tell apart: see grammars/Common.g4.
struct Character {
  char32_t value;
  /// In bytes.
  std::uint32_t size;
};

/// For a text that is not empty.
Character first_character(std::string_view text);

/// A generated lexer's automaton, as a flat table. ANTLR works out each edge when it is first taken. Its own lexer
/// would then find the edge again through a lock and a hash table, for every character.
///
/// It knows the commands `skip` and `channel(HIDDEN)`, and no modes.
class LexerTable {
 public:
  enum class Action : std::uint8_t { emit, skip, hide };

  struct Match {
    std::size_t type;
    Action action;
    std::uint32_t size;
  };

  /// That of this thread.
  template <typename Lexer>
  static LexerTable& of() {
    thread_local LexerTable table(Lexer(nullptr));
    return table;
  }

  explicit LexerTable(const antlr4::Lexer& lexer);
  ~LexerTable();

  /// The longest token at the start of a text that is not empty.
  Match match(std::string_view text);
  const antlr4::dfa::Vocabulary& vocabulary() const { return vocabulary_; }

 private:
  class Simulator;
  using StateId = std::uint16_t;
  static constexpr StateId unknown = 0, dead = 1, start = 2;
  /// ASCII, and three curly quotes.
  static constexpr std::size_t columns = 128 + 3;

  struct State {
    std::array<StateId, columns> next{};
    /// Of the token that may end here; 0 if none may.
    std::uint16_t type = 0;
    Action action = Action::emit;
    antlr4::dfa::DFAState* original = nullptr;
  };

  StateId step(StateId from, char32_t character);
  StateId id_of(antlr4::dfa::DFAState* original);

  const antlr4::dfa::Vocabulary& vocabulary_;
  std::unique_ptr<Simulator> simulator_;
  std::vector<State> states_;
  std::unordered_map<const antlr4::dfa::DFAState*, StateId> ids_;
};

/// Cuts a span of UTF-8 into tokens.
class Scanner {
 public:
  Scanner(LexerTable& table, Span text) : table_(table), rest_(text) {}

  /// At the end of the text, and ever after, it is an EOF.
  Lexeme next();
  /// Whether the last one was on the hidden channel.
  bool was_comment() const { return was_comment_; }

 private:
  LexerTable& table_;
  Span rest_;
  bool was_comment_ = false;
};

}  // namespace gfc::antlr
