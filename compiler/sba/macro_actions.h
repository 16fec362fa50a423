#pragma once

#include <span>
#include <string_view>
#include <vector>

/// How each macro-action is written. What each does is in macro_actions.sbl.
namespace gfc::sba {

enum class Type {
  /// A number, or one of the parameter's words, which name constants of macro_actions.sbl.
  number,
  positive,
  not_negative,
  whole,
  depth,
  word,
  sound,
  image,
};

struct Parameter {
  std::string_view name;
  Type type;
  std::vector<std::string_view> words;
  bool is_optional = false;
};

struct MacroAction {
  std::string_view name;
  std::vector<Parameter> parameters;
};

std::span<const MacroAction> macro_actions();

}  // namespace gfc::sba
