#pragma once

#include <optional>
#include <string_view>

#include "support/text.h"

namespace gfc::lsp {

/// How well a name fits what has been typed, in any letter case: 0 for the same, and more for worse. Absent unless it
/// has all the typed characters in their order.
inline std::optional<int> misfit(std::string_view name, std::string_view typed) {
  const std::string whole = lower_case(name), wanted = lower_case(typed);
  if (const std::size_t place = whole.find(wanted); place != std::string::npos)
    return whole == wanted ? 0 : place == 0 ? 1 : 2;
  std::size_t from = 0;
  for (const char c : wanted) {
    const std::size_t place = whole.find(c, from);
    if (place == std::string::npos) return std::nullopt;
    from = place + 1;
  }
  return 3;
}

}  // namespace gfc::lsp
