#include "syntax/antlr_predictions.h"

namespace gfc::antlr {

Predictions::Cell Predictions::row_of(const antlr4::dfa::DFAState* state, int precedence) {
  const auto [row, is_new] = rows_.try_emplace({state, precedence}, static_cast<Cell>(cells_.size()));
  if (is_new) cells_.resize(cells_.size() + columns_);
  return row->second;
}

void Predictions::learn(const antlr4::dfa::DFA& automaton, int precedence, TokenWindow& tokens,
                        std::size_t alternative) {
  const antlr4::dfa::DFAState* state =
      automaton.isPrecedenceDfa() ? automaton.getPrecedenceStartState(precedence) : automaton.s0;
  const std::size_t start = start_of(automaton.decision, precedence);
  starts_.resize(std::max(starts_.size(), start + 1));
  Cell row = starts_[start] = row_of(state, precedence);
  for (ssize_t distance = 1; row > 0; ++distance) {
    const auto edge = state->edges.find(tokens.LA(distance));
    // Before a mistake, ANTLR picks whichever alternative puts it off. That is left to it each time.
    if (edge == state->edges.end() || edge->second == antlr4::atn::ATNSimulator::ERROR.get()) return;
    state = edge->second;
    const Cell next = state->isAcceptState ? -static_cast<Cell>(alternative) : row_of(state, precedence);
    cells_[row + column_of(edge->first)] = next;
    row = next;
  }
}

}  // namespace gfc::antlr
