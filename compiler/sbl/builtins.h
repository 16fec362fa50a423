#pragma once

#include "sbl/body.h"

namespace gfc::sbl {

std::vector<std::string> builtin_names();
/// `clamp(x, low, high)`; absent where no built-in function has the name.
std::optional<std::string> builtin_usage(std::string_view name);
Value lower_builtin(Body& body, const syntax::Expression& call);

}  // namespace gfc::sbl
