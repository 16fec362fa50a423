#pragma once

#include "core/diagnostics.h"
#include "languages/sbl/verify/code_effects.h"

/// Warnings of states and guards that follow the rules, but are unlikely to do what their author means.
namespace gfc::sbl {

/// One monster of a program without errors.
struct StateCheck {
  const Program& program;
  const Monster& monster;
  const ir::Monster& lowered;
  CodeSurvey survey;
  Diagnostics& diagnostics;

  /// The groups around a state, and the monster. A final state has none, since they do not run in it.
  std::vector<const Reactions*> reactions_around(std::uint32_t state) const;
};

/// A state that replaces another, and is without its `final`, a guard or a handler.
void warn_of_lost_parts(StateCheck& check);
/// A guard that keeps taking the monster back out of the states that follow its target.
void warn_of_pulling_back(StateCheck& check);
/// A state that changes a variable before its guard has had a look at it.
void warn_of_late_guards(StateCheck& check);

/// What follows a guard's `when`.
std::string_view condition_text_of(const Guard& guard);
/// Writes these statements before `place`, on lines of their own if it starts its line.
Edit statements_before(Span place, const std::vector<std::string>& statements);

}  // namespace gfc::sbl
