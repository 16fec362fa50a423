#pragma once

#include <string>
#include <vector>

#include "core/source.h"

namespace gfc::sbl {

/// The names that `/// was: old, older` gives the declaration of this name, in the comment just above its line.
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
