// Warns of a state that changes a variable before its guard has tested it. A `goto` from a body or a guard starts the
// new body in the same tick, so that state's guards are first tested a step late.

#include <algorithm>

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/verify/state_checks.h"

namespace gfc::sbl {
namespace {

std::optional<std::int32_t> plain_int(const typed::Expression& value) {
  const auto* literal = value.as<typed::Literal>();
  const auto* variable = value.as<typed::Variable>();
  const std::optional<Operand> constant = literal != nullptr    ? literal->value
                                          : variable != nullptr ? variable->symbol->constant
                                                                : std::nullopt;
  return constant && constant->type == Type::integer ? std::optional(constant->as_integer()) : std::nullopt;
}

/// Whether the guard compares one of the monster's ints with a constant, and is false for that int's first value.
bool starts_false(const Monster& monster, const Guard& guard) {
  const auto* chain = arm_of(guard).head.as<typed::Chain>();
  const auto* variable = chain != nullptr && chain->links.size() == 1 ? chain->first->as<typed::Variable>() : nullptr;
  if (variable == nullptr || variable->symbol->kind != Symbol::Kind::variable) return false;
  const Box<typed::Expression>& first = monster.value_slots[variable->symbol->slot]->initialiser->value;
  const std::optional<std::int32_t> left = first ? plain_int(*first) : 0, right = plain_int(chain->links[0].operand);
  if (!left || !right) return false;
  const BinaryOperator& op = *chain->links[0].operation.op;
  if (*left == *right) return op.op == ir::Op::not_equal || op.op == ir::Op::less;
  return op.op == ir::Op::equal || (op.op != ir::Op::not_equal && (*left < *right) == op.is_swapped);
}

/// Looks for a way into a state on which nothing tests or sets a variable. Such a way starts with the monster, or with
/// the state itself, which may be left when the guard is about to hold.
class BlindEntryFinder {
 public:
  BlindEntryFinder(StateCheck& check, std::uint32_t state, Subject variable)
      : check_(check), state_(state), variable_(variable), is_reached_(check.monster.states.size()) {}

  /// The state from which the way enters.
  std::optional<std::uint32_t> find(bool is_start_safe) {
    check_.survey.spend(is_reached_.size());
    reach(state_);
    if (!is_start_safe) reach(check_.lowered.start);
    while (!open_.empty() && !entered_from_ && !check_.survey.is_spent()) {
      const std::uint32_t from = open_.back();
      open_.pop_back();
      leave(from);
    }
    return entered_from_;
  }

 private:
  void reach(std::uint32_t state) {
    if (!is_reached_[state]) open_.push_back(state);
    is_reached_[state] = true;
  }

  bool settles(const CodeEffects& effects) const {
    return effects.writes.contains(variable_) || effects.reads.contains(variable_);
  }

  void leave(std::uint32_t from) {
    CodeSurvey& survey = check_.survey;
    const State& state = check_.monster.states[from];
    if (from != state_ && std::ranges::any_of(survey.parts_of(state), [&](const auto* part) { return settles(*part); }))
      return;
    follow(from, survey.of(*state.callable), true);
    std::vector<const Reactions*> all = check_.reactions_around(from);
    all.push_back(&state);
    for (const Reactions* each : all) {
      for (const Guard& guard : each->guards) {
        const CodeEffects& effects = survey.of(guard);
        if (each == &state ? !effects.writes.contains(variable_) : !settles(effects)) follow(from, effects, true);
      }
      for (const Callable* handler : each->handlers) {
        if (!settles(survey.of(*handler))) follow(from, survey.of(*handler), false);
      }
    }
  }

  /// After a handler's `goto`, the guards come first.
  void follow(std::uint32_t from, const CodeEffects& effects, bool skips_guards) {
    check_.survey.spend(1 + effects.gotos.size());
    for (const std::uint32_t target : effects.gotos) reach(target);
    if (skips_guards && from != state_ && effects.gotos.contains(state_)) entered_from_ = from;
  }

  StateCheck& check_;
  std::uint32_t state_;
  Subject variable_;
  std::vector<bool> is_reached_;
  std::vector<std::uint32_t> open_;
  std::optional<std::uint32_t> entered_from_;
};

/// `changes` are those of the state's first step.
void check_late_guard(StateCheck& check, std::uint32_t index, const Guard& guard,
                      const std::vector<const typed::Expression*>& changes) {
  const CodeEffects& effects = check.survey.of(guard);
  if ((effects.gotos.empty() && !effects.stops) || !effects.interrupts.empty()) return;
  const CodeEffects condition = check.survey.of_condition(guard);
  const auto change = std::ranges::find_if(changes, [&](const typed::Expression* place) {
    const bool is_whole = place->as<typed::Variable>() != nullptr;
    return check.survey.spend(1) && condition.reads.contains(subject_of_place(*place)) &&
           (is_whole || condition_text_of(guard).find(place->span.text()) != std::string_view::npos);
  });
  if (change == changes.end()) return;
  const std::optional<std::uint32_t> from =
      BlindEntryFinder(check, index, subject_of_place(**change)).find(starts_false(check.monster, guard));
  if (!from || check.survey.is_spent()) return;
  const Callable& state = *check.monster.states[index].callable;
  Diagnostic& diagnostic = check.diagnostics.report(
      codes::sbl::late_guard, guard.heading,
      "after a `goto`, `{}` changes `{}` before this guard is first tested; test it with an `if` before the change",
      state.declared_at().text(), excerpt((*change)->span.text()));
  diagnostic.relate((*change)->span, "this runs first")
      .relate(check.monster.states[*from].callable->declared_at(), "the monster can come from here, without a test");
  mention_heir(diagnostic, state.site);
  const std::string test = formatted("if {} {}", condition_text_of(guard), guard.body->extent.text());
  diagnostic.fixes.push_back(
      {"test it at the top of the body too", {statements_before(state.body->statements.front().start, {test})}, true});
}

}  // namespace

void warn_of_late_guards(StateCheck& check) {
  for (std::uint32_t i = 0; i < check.monster.states.size(); ++i) {
    const State& state = check.monster.states[i];
    if (state.guards.empty()) continue;
    const FirstStep step = check.survey.first_step_of(*state.callable);
    if (step.blind_changes.empty()) continue;
    for (const Guard& guard : state.guards) check_late_guard(check, i, guard, step.blind_changes);
  }
}

}  // namespace gfc::sbl
