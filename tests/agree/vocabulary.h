#pragma once

#include <map>
#include <string>
#include <vector>

#include "agree/generator.h"

/// The declarations and the patterns from which programs are generated. Each type has a letter. In a pattern, `$` and a
/// letter stands for an expression of that type, `@` for a block, and `#` for a variable. A pattern that starts with
/// `!` is not for the discrete dialect. `Kin` is the first of the generated monsters, `Heir` the last, and `Imp` a
/// small one of another kind.
namespace gfc::test {

using Patterns = std::vector<std::string_view>;

struct TypeForms {
  std::string_view name;
  Patterns constants;
  Patterns compounds;
  /// Statements that change a variable of the type, other than a plain `=`.
  Patterns changes;
  /// Expressions that often trap.
  Patterns hazards;
  /// Calls of extern actions.
  Patterns waits;
};

struct EventForm {
  std::string_view name;
  /// A letter for each parameter.
  std::string_view types;
};

const TypeForms& forms_of(char type);
/// The letters of the dialect's types, each as often as it should be picked.
std::string_view types_of(Dialect dialect);
std::vector<EventForm> events_of(Dialect dialect);
/// Those that the dialect can use, without any `!`.
Patterns usable(const Patterns& patterns, Dialect dialect);
/// All that the patterns name, other than `Kin` and `Heir`.
std::string declarations_of(Dialect dialect);

}  // namespace gfc::test
