#pragma once

#include "languages/sbl/ide/open_calls.h"
#include "languages/sbl/ide/standpoint.h"

namespace gfc::sbl {

/// Whatever takes the arguments in an open parenthesis: a function, a struct, a state, an event, a method or a `spawn`.
struct Callee {
  struct Parameter {
    gfc::Symbol symbol;
    std::optional<Type> type;
  };
  /// How its arguments can be given.
  enum class Takes { positions, either, names };

  Takes takes;
  std::vector<Parameter> parameters;
  /// With the cursor's argument as the active one.
  Signature signature;

  /// The one that the last argument in the parenthesis is for, or null.
  const Parameter* parameter_at(const Parenthesis& open) const;
  /// Whether no argument before the last is for this one of its parameters.
  bool is_left(const Parameter& parameter, const Parenthesis& open) const;
};

/// Absent where the parenthesis only groups, or follows an unknown name.
std::optional<Callee> callee_of(const Parenthesis& open, const Standpoint& standpoint);

/// The monster of the `spawn Guard(state =` that these tokens end with, or null.
const Monster* monster_given_a_state(TokenRun tokens, const Standpoint& standpoint);

}  // namespace gfc::sbl
