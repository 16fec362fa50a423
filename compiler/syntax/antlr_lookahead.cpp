#include "syntax/antlr_lookahead.h"

#include <algorithm>
#include <unordered_map>

namespace gfc::antlr {
namespace {

using antlr4::atn::ParserATNSimulator;
using antlr4::atn::PredictionContext;

/// For one token. It lets the look go through some hundreds of open rules.
constexpr std::size_t most_moves = 10'000;

struct GaveUp {
  std::size_t first_alternative;
};

class BoundedSimulator final : public ParserATNSimulator {
 public:
  BoundedSimulator(ParserBase& reader, const ParserATNSimulator& generated, std::size_t most_rules)
      : ParserATNSimulator(&reader, generated.atn, generated.decisionToDFA, generated.getSharedContextCache()),
        tokens_(reader.tokens()),
        most_rules_(most_rules) {
    // No grammar needs full-context prediction, so there is no slower second pass.
    setPredictionMode(antlr4::atn::PredictionMode::SLL);
  }

 protected:
  /// A state that is too deep or too costly never gets an edge, so the outcome does not depend on what ANTLR has
  /// cached.
  antlr4::dfa::DFAState* computeTargetState(antlr4::dfa::DFA& automaton, antlr4::dfa::DFAState* from,
                                            std::size_t token_type) override {
    moves_ = 0;
    first_alternative_ = SIZE_MAX;
    for (const auto& path : from->configs->configs) {
      first_alternative_ = std::min(first_alternative_, path->alt);
      if (depth_of(path->context.get()) > most_rules_) throw NestedTooDeep{tokens_.LT(1)->lexeme.span};
    }
    return ParserATNSimulator::computeTargetState(automaton, from, token_type);
  }

  void closure_(const Ref<antlr4::atn::ATNConfig>& path, antlr4::atn::ATNConfigSet* reached,
                antlr4::atn::ATNConfig::Set& busy, bool collects_predicates, bool has_full_context, int depth,
                bool skips_end) override {
    if (++moves_ > most_moves) throw GaveUp{first_alternative_};
    ParserATNSimulator::closure_(path, reached, busy, collects_predicates, has_full_context, depth, skips_end);
  }

 private:
  std::size_t depth_of(const PredictionContext* stack) {
    if (stack == nullptr) return 0;
    if (const auto known = depths_.find(stack); known != depths_.end()) return known->second;
    std::size_t below = 0;
    for (std::size_t i = 0; i < stack->size(); ++i) below = std::max(below, depth_of(stack->getParent(i).get()));
    return depths_[stack] = below + 1;
  }

  TokenWindow& tokens_;
  std::size_t most_rules_;
  std::size_t moves_ = 0;
  /// Of those that are still viable.
  std::size_t first_alternative_ = 1;
  /// The automaton's states keep their stacks alive.
  std::unordered_map<const PredictionContext*, std::size_t> depths_;
};

}  // namespace

std::size_t look_ahead(ParserBase& parser, std::size_t decision, std::size_t most_rules) {
  BoundedSimulator simulator(parser, *parser.Parser::getInterpreter<ParserATNSimulator>(), most_rules);
  try {
    return simulator.adaptivePredict(&parser.tokens(), decision, parser.getContext());
  } catch (const GaveUp& gave_up) {
    return gave_up.first_alternative;
  }
}

}  // namespace gfc::antlr
