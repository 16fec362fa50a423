#pragma once

#include <map>
#include <vector>

#include "syntax/antlr_streams.h"

namespace gfc::antlr {

/// A flat table of the choices that ANTLR has made by looking ahead. Its own cache takes locks, hashes and a dozen
/// virtual calls for each, and an expression makes several choices for every token.
///
/// Prediction is SLL, and the only predicates are those of precedence, so a choice follows from the decision, the
/// precedence and the tokens ahead.
class Predictions {
 public:
  explicit Predictions(const antlr4::atn::ATN& network)
      : decisions_(network.getNumberOfDecisions()), columns_(network.maxTokenType + 2), cells_(columns_) {}

  /// The alternative, or 0 where ANTLR must be asked.
  std::size_t recall(std::size_t decision, int precedence, TokenWindow& tokens) const {
    const std::size_t start = start_of(decision, precedence);
    Cell cell = start < starts_.size() ? starts_[start] : 0;
    for (ssize_t distance = 1; cell > 0; ++distance) cell = cells_[cell + column_of(tokens.LA(distance))];
    return -cell;
  }

  /// Notes the way through its automaton by which ANTLR has just come to `alternative`.
  void learn(const antlr4::dfa::DFA& automaton, int precedence, TokenWindow& tokens, std::size_t alternative);

 private:
  /// If positive, the offset of the row for the next token. If negative, an alternative.
  using Cell = std::int32_t;

  /// EOF, being -1, comes first.
  static std::size_t column_of(std::size_t token_type) { return token_type + 1; }
  std::size_t start_of(std::size_t decision, int precedence) const { return precedence * decisions_ + decision; }
  Cell row_of(const antlr4::dfa::DFAState* state, int precedence);

  std::size_t decisions_;
  std::size_t columns_;
  std::vector<Cell> starts_;
  std::vector<Cell> cells_;
  std::map<std::pair<const antlr4::dfa::DFAState*, int>, Cell> rows_;
};

}  // namespace gfc::antlr
