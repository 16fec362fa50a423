#pragma once

#include "debugger/view.h"

namespace gfc::debugger {

/// About as much as fits in a list of variables, or in a message.
inline constexpr std::size_t short_text = 200;

/// As SBL writes it, such as `Loot(name = "gem", place = vec(1.0, 2.0))`. A monster's entity is its name. The parts
/// that follow the first `limit` bytes are written as `...`.
std::string text_of_value(const View& view, const ir::Types& types, ir::Type type, const std::byte* value,
                          std::size_t limit = short_text);

}  // namespace gfc::debugger
