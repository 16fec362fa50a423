#pragma once

#include <string_view>

namespace gfc::runtime::sbl {

/// How many bytes the blank at the start of a map's text takes, or 0.
inline std::size_t blank_size(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  if (text.starts_with(no_break_space)) return no_break_space.size();
  return text.starts_with(' ') || text.starts_with('\t') || text.starts_with('\r') ? 1 : 0;
}

}  // namespace gfc::runtime::sbl
