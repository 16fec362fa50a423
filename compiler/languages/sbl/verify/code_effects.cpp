#include "languages/sbl/verify/code_effects.h"

#include <algorithm>

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/typed/builtins.h"
#include "languages/sbl/verify/typed_parts.h"

namespace gfc::sbl {
namespace {

/// How many calls deep a walk goes where it must keep to the order in which the code runs.
constexpr std::size_t deepest_call_followed = 4;

Subject subject_of(const Symbol* symbol) {
  const bool can_change = symbol != nullptr && symbol->kind != Symbol::Kind::local && !symbol->constant;
  return can_change ? symbol->original().name.text().data() : nullptr;
}

Subject subject_of(const Callable& function) { return function.original().declared_at().text().data(); }

/// What a side of a comparison measures: `distance` in `distance to player`. Null for none.
Subject subject_of(const typed::Expression& value) {
  if (const auto* call = value.as<typed::Call>()) return call->callee != nullptr ? subject_of(*call->callee) : nullptr;
  if (const Subject variable = subject_of_place(value)) return variable;
  const std::vector<const typed::Expression*> operands = operands_of(value);
  return operands.empty() ? nullptr : subject_of(*operands.front());
}

/// The monster's version of what a call in `caller` names. Null unless that has a body.
const Callable* callee_of(const Monster& monster, const typed::Expression& expression, const Callable* caller) {
  const auto* call = expression.as<typed::Call>();
  if (call == nullptr) return nullptr;
  const Callable* callee = call->callee;
  if (callee == nullptr) {
    callee = caller->replaced;
  } else if (callee->site.owner != nullptr) {
    callee = monster.function_slots[callee->slot];
  }
  return callee->body != nullptr ? callee : nullptr;
}

bool is_wait(const typed::Statement& statement) {
  return std::holds_alternative<typed::Wait>(statement.form) ||
         std::holds_alternative<typed::WaitUntil>(statement.form) ||
         std::holds_alternative<typed::WaitFor>(statement.form);
}

bool calls_extern_action(const typed::Expression& expression) {
  const auto* call = expression.as<typed::Call>();
  return call != nullptr && call->callee != nullptr && call->callee->is_extern() &&
         call->callee->declaration->can_wait();
}

bool is_property(const typed::Expression& expression, typed::Property wanted) {
  const auto* property = expression.as<typed::Property>();
  return property != nullptr && *property == wanted;
}

class EffectCollector {
 public:
  EffectCollector(const Monster& monster, CodeSurvey& survey) : monster_(monster), survey_(survey) {}

  void add_call(const Callable& callee) {
    if (seen_.insert(&callee).second) open_.push_back(&callee);
  }

  void add(const typed::Block& block) {
    for (const typed::Statement& statement : block) add(statement);
  }

  void add(const typed::Expression& expression) {
    if (!survey_.spend(1)) return;
    if (const Subject variable = subject_of_place(expression)) effects_.reads.insert(variable);
    if (const auto* call = expression.as<typed::Call>(); call != nullptr && call->callee != nullptr)
      effects_.reads.insert(subject_of(*call->callee));
    if (const Callable* callee = callee_of(monster_, expression, current_)) add_call(*callee);
    if (const auto* change = expression.as<typed::ListChange>()) add_write(*change->list);
    effects_.waits = effects_.waits || calls_extern_action(expression);
    effects_.reads_state = effects_.reads_state || is_property(expression, typed::Property::state);
    effects_.is_fleeting = effects_.is_fleeting || is_fleeting(expression);
    for (const typed::Expression* operand : operands_of(expression)) add(*operand);
  }

  /// For a condition that is awaited to have this value.
  void add_awaited(const typed::Expression& condition, bool value) {
    if (const auto* negation = condition.as<typed::Unary>()) return add_awaited(*negation->operand, !value);
    const auto* chain = condition.as<typed::Chain>();
    if (chain == nullptr) return await(condition, value);
    if (chain->links.front().operation.op->decided_by) add_awaited(*chain->first, value);
    for (const auto& [operation, right] : chain->links) {
      const BinaryOperator& op = *operation.op;
      if (op.decided_by) {
        add_awaited(right, value);
      } else if (op.op == ir::Op::equal || op.op == ir::Op::not_equal) {
        for (const bool either : {false, true}) await(*chain->first, either);
      } else if (is_comparison(op.spelling)) {
        await(*chain->first, op.is_swapped == value);
        await(right, op.is_swapped != value);
      }
    }
  }

  /// Follows the calls first.
  CodeEffects finish() {
    while (!open_.empty()) {
      current_ = open_.back();
      open_.pop_back();
      add(current_->body->statements);
    }
    return std::move(effects_);
  }

 private:
  static bool is_fleeting(const typed::Expression& expression) {
    if (const auto* call = expression.as<typed::BuiltinCall>())
      return call->builtin->name == "chance" || call->builtin->name == "random";
    const auto* chain = expression.as<typed::Chain>();
    const auto picks_ticks = [](const typed::Link& link) {
      return link.operation.op->op == ir::Op::equal || link.operation.op->op == ir::Op::remainder;
    };
    return chain != nullptr && is_property(*chain->first, typed::Property::tick) &&
           std::ranges::any_of(chain->links, picks_ticks);
  }

  void await(const typed::Expression& value, bool is_high) {
    if (const Subject subject = subject_of(value)) effects_.awaited.emplace(subject, is_high);
  }

  void add_write(const typed::Expression& place) {
    if (const Subject variable = subject_of_place(place)) effects_.writes.insert(variable);
  }

  void add(const typed::Statement& statement) {
    if (!survey_.spend(1)) return;
    const typed::Statement::Form& form = statement.form;
    if (const auto* assignment = std::get_if<typed::Assignment>(&form)) add_write(*assignment->target);
    if (const auto* transition = std::get_if<typed::Transition>(&form))
      (transition->is_interrupt ? effects_.interrupts : effects_.gotos).insert(*transition->state);
    effects_.stops = effects_.stops || std::holds_alternative<typed::Stop>(form);
    effects_.waits = effects_.waits || is_wait(statement);
    const StatementParts parts = parts_of(statement);
    for (const typed::Expression* test : parts.tests) {
      add(*test);
      if (test->type == Type::boolean) add_awaited(*test, !std::holds_alternative<typed::While>(form));
      if (test->type == Type::boolean && parts.blocks.size() > parts.tests.size()) add_awaited(*test, false);
    }
    for (const typed::Expression* value : parts.values) add(*value);
    for (const typed::Block* block : parts.blocks) add(*block);
  }

  const Monster& monster_;
  CodeSurvey& survey_;
  CodeEffects effects_;
  /// Null in a guard.
  const Callable* current_ = nullptr;
  std::vector<const Callable*> open_;
  std::unordered_set<const Callable*> seen_;
};

/// Goes through a body in the order in which it runs, up to the first place that may wait.
class FirstStepFinder {
 public:
  FirstStepFinder(const Monster& monster, CodeSurvey& survey) : monster_(monster), survey_(survey) {}

  void enter(const Callable& callee) {
    is_over_ = is_over_ || calls_.size() > deepest_call_followed;
    calls_.push_back(&callee);
    add(callee.body->statements);
    calls_.pop_back();
  }

  FirstStep step;

 private:
  void add(const typed::Block& block) {
    for (const typed::Statement& statement : block) {
      if (is_over_ || !survey_.spend(1)) return;
      if (!std::holds_alternative<typed::Defer>(statement.form)) add(statement);
    }
  }

  void add(const typed::Statement& statement) {
    const StatementParts parts = parts_of(statement);
    const auto* assignment = std::get_if<typed::Assignment>(&statement.form);
    const Subject target = assignment != nullptr ? subject_of_place(*assignment->target) : nullptr;
    const bool was_known = known_.contains(target);
    for (const typed::Expression* test : parts.tests) add(*test);
    for (const typed::Expression* value : parts.values) add(*value);
    if (target != nullptr)
      add_change(*assignment->target, !was_known && (assignment->operation.op != nullptr || known_.contains(target)));
    is_over_ = is_over_ || is_wait(statement);
    for (const typed::Block* block : parts.blocks) add(*block);
  }

  void add(const typed::Expression& expression) {
    if (is_over_ || !survey_.spend(1)) return;
    const auto* change = expression.as<typed::ListChange>();
    const Subject list = change != nullptr ? subject_of_place(*change->list) : nullptr;
    if (list != nullptr)
      add_change(*change->list, change->kind != typed::ListChange::Kind::clear && !known_.contains(list));
    if (const Subject variable = subject_of_place(expression)) known_.insert(variable);
    for (const typed::Expression* operand : operands_of(expression)) add(*operand);
    if (const Callable* callee = callee_of(monster_, expression, calls_.back())) enter(*callee);
    is_over_ = is_over_ || calls_extern_action(expression);
  }

  void add_change(const typed::Expression& place, bool is_blind) {
    if (is_over_) return;
    if (is_blind) step.blind_changes.push_back(&place);
    step.writes.insert(subject_of_place(place));
    known_.insert(subject_of_place(place));
  }

  const Monster& monster_;
  CodeSurvey& survey_;
  std::vector<const Callable*> calls_;
  /// The variables that have been read or set.
  std::set<Subject> known_;
  bool is_over_ = false;
};

/// Absent unless the block comes to a `goto` before anything that branches.
std::optional<std::uint32_t> certain_target_in(const Monster& monster, const typed::Block& block,
                                               const Callable* caller, std::size_t depth, CodeSurvey& survey) {
  for (const typed::Statement& statement : block) {
    if (const auto* transition = std::get_if<typed::Transition>(&statement.form))
      return transition->is_interrupt ? std::nullopt : transition->state;
    if (!survey.spend(1) || !parts_of(statement).blocks.empty()) return std::nullopt;
    const auto* expression = std::get_if<typed::Expression>(&statement.form);
    const Callable* callee = expression != nullptr ? callee_of(monster, *expression, caller) : nullptr;
    if (callee == nullptr || survey.of(*callee).gotos.empty()) continue;
    if (depth == deepest_call_followed) return std::nullopt;
    return certain_target_in(monster, callee->body->statements, callee, depth + 1, survey);
  }
  return std::nullopt;
}

}  // namespace

bool have_common_subject(const std::set<Subject>& first, const std::set<Subject>& second) {
  if (first.size() > second.size()) return have_common_subject(second, first);
  return std::ranges::any_of(first, [&](Subject each) { return second.contains(each); });
}

Subject subject_of_place(const typed::Expression& place) { return subject_of(symbol_of(place)); }

const typed::Arm& arm_of(const Guard& guard) {
  return std::get<typed::If>(guard.body->statements.front().form).arms.front();
}

const CodeEffects& CodeSurvey::of(const Callable& callable) {
  const auto [entry, is_new] = known_.try_emplace(&callable);
  if (is_new) {
    EffectCollector collector(monster_, *this);
    collector.add_call(callable);
    entry->second = collector.finish();
  }
  return entry->second;
}

const CodeEffects& CodeSurvey::of(const Guard& guard) {
  const auto [entry, is_new] = known_.try_emplace(guard.body);
  if (is_new) {
    EffectCollector collector(monster_, *this);
    collector.add(guard.body->statements);
    entry->second = collector.finish();
  }
  return entry->second;
}

std::vector<const CodeEffects*> CodeSurvey::parts_of(const State& state) {
  std::vector<const CodeEffects*> parts{&of(*state.callable)};
  for (const Guard& guard : state.guards) parts.push_back(&of(guard));
  for (const Callable* handler : state.handlers) parts.push_back(&of(*handler));
  spend(parts.size());
  return parts;
}

CodeEffects CodeSurvey::of_condition(const Guard& guard) {
  EffectCollector collector(monster_, *this);
  collector.add(arm_of(guard).head);
  collector.add_awaited(arm_of(guard).head, true);
  return collector.finish();
}

FirstStep CodeSurvey::first_step_of(const Callable& state) {
  FirstStepFinder finder(monster_, *this);
  finder.enter(state);
  return std::move(finder.step);
}

std::optional<std::uint32_t> CodeSurvey::certain_target_of(const Guard& guard) {
  return certain_target_in(monster_, arm_of(guard).body, nullptr, 0, *this);
}

}  // namespace gfc::sbl
