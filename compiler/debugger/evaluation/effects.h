#pragma once

#include <optional>
#include <string>

#include "ir/module.h"

namespace gfc::debugger {

/// For a module from `sbl::lower_expression`: the first thing that it could do besides giving a value, as in "`reload`
/// changes `ammo`". Absent if it has no effects.
std::optional<std::string> first_effect_in(const ir::Module& expression);

}  // namespace gfc::debugger
