#pragma once

#include <optional>
#include <string_view>

namespace gfc {

/// The offset at which TOML's brackets and dotted keys together first nest beyond the limit. toml++ bounds only the
/// brackets, and then recurses over its tables.
std::optional<std::size_t> where_toml_is_too_deep(std::string_view text);

}  // namespace gfc
