#pragma once

#include <string>
#include <variant>
#include <vector>

#include "base/source.h"
#include "sba/macro_actions.h"

/// A script's typed form.
namespace gfc::sba {

struct Argument {
  /// Nothing where it is left out. A word is spelled as in the table, and a file as in the script.
  std::variant<std::monostate, double, std::string> value;
  Span span;
};

struct Step {
  const MacroAction* action;
  Span name;
  /// One for each parameter.
  std::vector<Argument> arguments;
};

using Script = std::vector<Step>;

}  // namespace gfc::sba
