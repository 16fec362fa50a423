#include "syntax/antlr_scanner.h"

#include <map>

#include "support/text.h"

namespace gfc::antlr {
namespace {

/// ASCII's own "substitute" stands for the characters beyond it, and a real one in the text for another control.
constexpr char32_t substitute = 0x1A;
constexpr char32_t other_control = 0x01;
constexpr char32_t first_curly_quote = U'“', last_curly_quote = U'„';

bool stands_for_itself(unsigned char byte) { return (byte >= ' ' && byte < 0x80) || byte == '\n'; }

}  // namespace

Character first_character(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text.front());
  if (byte == '\r') return {'\n', line_end_size(text)};
  if (byte < 0x80) return {byte == substitute ? other_control : byte, 1};
  const auto [value, size] = first_code_point(text);
  const bool is_curly_quote = value >= first_curly_quote && value <= last_curly_quote;
  return {is_curly_quote ? value : is_unusual_space(value) ? ' ' : substitute, std::max(size, 1U)};
}

class LexerTable::Simulator final : public antlr4::atn::LexerATNSimulator {
 public:
  explicit Simulator(const LexerATNSimulator& generated)
      : LexerATNSimulator(generated.atn, generated._decisionToDFA, generated.getSharedContextCache()) {}

  antlr4::dfa::DFAState* start_state() {
    match(&no_text_, antlr4::Lexer::DEFAULT_MODE);
    return getDFA(antlr4::Lexer::DEFAULT_MODE).s0;
  }

  /// Null where no token goes on so.
  antlr4::dfa::DFAState* target(antlr4::dfa::DFAState* from, char32_t character) {
    std::vector<const antlr4::atn::Transition*> taken;
    for (const auto& path : from->configs->configs) {
      for (const auto& transition : path->state->transitions) {
        if (getReachableTarget(transition.get(), character) != nullptr) taken.push_back(transition.get());
      }
    }
    if (taken.empty()) return nullptr;
    antlr4::dfa::DFAState*& to = targets_[{from, std::move(taken)}];
    if (to == nullptr) to = computeTargetState(&no_text_, from, character);
    return to;
  }

 private:
  /// Only predicates and actions in C++ would look at the text, and the grammars have none.
  antlr4::ANTLRInputStream no_text_;
  /// Most letters take the same transitions, and working out where those lead is much of the time on a small file.
  std::map<std::pair<antlr4::dfa::DFAState*, std::vector<const antlr4::atn::Transition*>>, antlr4::dfa::DFAState*>
      targets_;
};

LexerTable::LexerTable(const antlr4::Lexer& lexer)
    : vocabulary_(lexer.getVocabulary()),
      simulator_(std::make_unique<Simulator>(*lexer.getInterpreter<antlr4::atn::LexerATNSimulator>())),
      states_(start),
      ids_{{nullptr, dead}} {
  id_of(simulator_->start_state());
}

LexerTable::~LexerTable() = default;

LexerTable::StateId LexerTable::id_of(antlr4::dfa::DFAState* original) {
  const auto [known, is_new] = ids_.try_emplace(original, static_cast<StateId>(states_.size()));
  if (!is_new) return known->second;
  State& state = states_.emplace_back(State{.original = original});
  if (original->isAcceptState) state.type = static_cast<std::uint16_t>(original->prediction);
  if (const auto& commands = original->lexerActionExecutor) {
    const bool skips = commands->getLexerActions().front() == antlr4::atn::LexerSkipAction::getInstance();
    state.action = skips ? Action::skip : Action::hide;
  }
  return known->second;
}

LexerTable::StateId LexerTable::step(StateId from, char32_t character) {
  const std::size_t column = character < 0x80 ? character : 0x80 + character - first_curly_quote;
  if (states_[from].next[column] == unknown) {
    const StateId to = id_of(simulator_->target(states_[from].original, character));
    states_[from].next[column] = to;
  }
  return states_[from].next[column];
}

LexerTable::Match LexerTable::match(std::string_view text) {
  StateId state = start, accepted = dead;
  std::uint32_t accepted_size = 0;
  for (std::uint32_t size = 0; size < text.size();) {
    const auto byte = static_cast<unsigned char>(text[size]);
    StateId next = stands_for_itself(byte) ? states_[state].next[byte] : unknown;
    if (next != unknown) [[likely]] {
      ++size;
    } else {
      const Character character = first_character(text.substr(size));
      next = step(state, character.value);
      size += character.size;
    }
    if (next == dead) break;
    state = next;
    if (states_[state].type == 0) continue;
    accepted = state;
    accepted_size = size;
  }
  // Every grammar has a rule for any character, so this is only a guard against an endless loop.
  if (accepted == dead) return {antlr4::Token::INVALID_TYPE, Action::skip, first_character(text).size};
  return {states_[accepted].type, states_[accepted].action, accepted_size};
}

Lexeme Scanner::next() {
  while (!rest_.empty()) {
    const auto [type, action, size] = table_.match(rest_.text());
    const Span span{rest_.file, rest_.begin, rest_.begin + size};
    rest_.begin = span.end;
    was_comment_ = action == LexerTable::Action::hide;
    if (action != LexerTable::Action::skip) return {type, span};
  }
  was_comment_ = false;
  return {antlr4::Token::EOF, rest_};
}

}  // namespace gfc::antlr
