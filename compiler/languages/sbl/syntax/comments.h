#pragma once

#include <string>
#include <vector>

#include "core/source.h"

/// What the `///` comment just above a declaration says. Each function takes the declared name.
namespace gfc::sbl {

/// Its lines, without their slashes, and without any `was:`.
std::string documentation_of(Span name);

/// The names that `/// was: old, older` gives it.
std::vector<std::string> former_names(Span name);

/// Those of a Symbol or a Callable, and of each that it overrides.
template <typename Member>
std::vector<std::string> former_names_of(const Member& member) {
  std::vector<std::string> names;
  for (const Member* each = &member; each != nullptr; each = each->replaced) {
    const std::vector<std::string> own = former_names(each->declared_at());
    names.insert(names.begin(), own.begin(), own.end());
  }
  return names;
}

}  // namespace gfc::sbl
