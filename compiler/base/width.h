#pragma once

#include <string_view>

namespace gfc {

/// Terminal cells: none for a combining mark, and two for East Asian scripts and emoji.
std::size_t width_of(std::string_view text);

}  // namespace gfc
