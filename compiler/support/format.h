#pragma once

#include <string>

#include <fmt/base.h>

namespace gfc {

std::string formatted_from(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, with fmt's implementation compiled once rather than into every file that formats.
template <typename... Arguments>
std::string formatted(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return formatted_from(pattern.get(), fmt::make_format_args(arguments...));
}

}  // namespace gfc
