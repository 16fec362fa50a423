#include "syntax/antlr_parser.h"

#include "syntax/antlr_lookahead.h"

namespace gfc::antlr {

using antlr4::atn::ParserATNSimulator;

ParserTables::ParserTables(const antlr4::Parser& parser) : predictions(parser.getATN()) {
  for (std::size_t type = 0; type <= parser.getATN().maxTokenType; ++type) {
    const std::string_view quoted = parser.getVocabulary().getLiteralName(type);
    punctuation += quoted.size() == 3 && quoted.find_first_of("()[]{};") == 1 ? quoted[1] : '\0';
  }
}

void ParserBase::work_with(ParserTables& tables) {
  tables_ = &tables;
  removeErrorListeners();
}

void ParserBase::forget_item() {
  _tracker.clear();
  _input->discard_consumed();
  open_brackets_.clear();
  first_end_.reset();
  latest_start_ = _input->index();
}

void ParserBase::forget_elements() {
  _ctx->children.clear();
  _tracker.clear_unpinned();
  if (first_end_) _input->cut_out(*first_end_, latest_start_);
  latest_start_ = _input->index();
  first_end_ = first_end_.value_or(latest_start_);
}

void ParserBase::follow_nesting(const ParserToken& token) {
  const char mark = punctuation(token.lexeme.type);
  if (mark == '(' || mark == '[' || mark == '{') open_brackets_.push_back(token.index);
  if ((mark == ')' || mark == ']' || mark == '}') && !open_brackets_.empty()) open_brackets_.pop_back();
  if (open_brackets_.size() > limits::nesting || open_rules_.size() > most_open_rules)
    throw NestedTooDeep{token.lexeme.span};
}

std::size_t ParserBase::predict_afresh(std::size_t decision) {
  const std::size_t alternative = look_ahead(*this, decision, most_open_rules);
  const auto* simulator = Parser::getInterpreter<ParserATNSimulator>();
  tables_->predictions.learn(simulator->decisionToDFA[decision], getPrecedence(), *_input, alternative);
  return alternative;
}

}  // namespace gfc::antlr
