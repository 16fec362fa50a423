#pragma once

#include <span>
#include <string>

#include <gfc/monsters.h>

namespace gfc::runtime::sbl {

/// Writes each setting to the variable of its name, in a monster or in an event's arguments. Gives an empty text, or
/// else says what is wrong with the first that does not fit. `noun` is what that calls a variable.
std::string apply_settings(std::span<const sbl_setting> settings, std::span<const sbl_variable> variables,
                           std::string_view noun, std::byte* block);

}  // namespace gfc::runtime::sbl
