#pragma once

#include "core/tokens.h"
#include "languages/sbl/typed/program.h"

namespace gfc::sbl {

/// A place in a checked program, from which the tokens of a half-written statement can be given a meaning.
struct Standpoint {
  Program& program;
  Vantage vantage;

  const Site& site() const { return vantage.site; }
  /// Absent unless the tokens are one expression without errors.
  std::optional<Type> type_of(TokenRun expression) const;
  /// That of the left side of a comparison, an `in` or an assignment that follows the tokens.
  std::optional<Type> type_before_operator(TokenRun tokens) const;
  /// Null unless the token names one.
  const Monster* monster_named(const Token& name) const;
};

}  // namespace gfc::sbl
