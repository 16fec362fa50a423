#pragma once

#include <set>

#include "languages/sbl/typed/program.h"

/// What a monster's code does, with all that it calls. The warnings of likely mistakes are made from this.
namespace gfc::sbl {

/// A variable or a function, which is the same in every heir.
using Subject = const void*;

struct CodeEffects {
  /// Those of its variables, state arguments and externs, and the functions that it calls.
  std::set<Subject> reads;
  std::set<Subject> writes;
  /// The states that it names with `goto`, and with `interrupt`.
  std::set<std::uint32_t> gotos, interrupts;
  /// What its conditions wait for: that a subject is high or true, or that it is low or false.
  std::set<std::pair<Subject, bool>> awaited;
  bool waits = false;
  bool stops = false;
  bool reads_state = false;
  /// It draws a random number, or picks out single ticks, so a condition of this kind soon turns false.
  bool is_fleeting = false;
};

/// What a state's body does before it can first wait.
struct FirstStep {
  std::set<Subject> writes;
  /// In written order, each place that is changed from its old value, as by `-=`, before anything has tested or set it.
  std::vector<const typed::Expression*> blind_changes;
};

bool have_common_subject(const std::set<Subject>& first, const std::set<Subject>& second);
/// The variable that a place is part of. Null for a local.
Subject subject_of_place(const typed::Expression& place);
/// The `if` that a guard's body consists of.
const typed::Arm& arm_of(const Guard& guard);

/// Surveys one monster's code. To follow the calls of every state in every heir can take quadratic time, so all the
/// surveys of a program share a budget. Once that is spent their answers are incomplete, and must not be used.
class CodeSurvey {
 public:
  CodeSurvey(const Monster& monster, std::int64_t& budget) : monster_(monster), budget_(budget) {}

  bool is_spent() const { return budget_ < 0; }
  /// False once the budget is spent.
  bool spend(std::size_t steps) { return (budget_ -= static_cast<std::int64_t>(steps)) >= 0; }

  const CodeEffects& of(const Callable& callable);
  /// Of its condition and its block.
  const CodeEffects& of(const Guard& guard);
  /// Of a state's body, guards and handlers, in that order.
  std::vector<const CodeEffects*> parts_of(const State& state);
  CodeEffects of_condition(const Guard& guard);
  FirstStep first_step_of(const Callable& state);
  /// The state that a guard's block always goes to, if any.
  std::optional<std::uint32_t> certain_target_of(const Guard& guard);

 private:
  const Monster& monster_;
  std::int64_t& budget_;
  std::unordered_map<const void*, CodeEffects> known_;
};

}  // namespace gfc::sbl
