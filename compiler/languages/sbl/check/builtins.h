#pragma once

#include "languages/sbl/check/body.h"

namespace gfc::sbl {

struct BuiltinFunction {
  std::string_view name;
  std::vector<std::string> parameters;
  /// Markdown.
  std::string_view documentation;
};

std::vector<const BuiltinFunction*> builtin_functions();
/// Null where there is none.
const BuiltinFunction* find_builtin_function(std::string_view name);
std::vector<std::string> builtin_names();
/// `clamp(x, low, high)`; absent where no built-in function has the name.
std::optional<std::string> builtin_usage(std::string_view name);
Value lower_builtin(Body& body, const syntax::Expression& call);

}  // namespace gfc::sbl
