#include "project/languages.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.h"
#include "film/language.h"
#include "movie/language.h"
#include "sba/language.h"
#include "sbl/language.h"
#include "scene/language.h"

namespace gfc {

std::span<const Language* const> languages() {
  static const std::array all{&film::language(), &scene::language(), &movie::language(), &sba::language(),
                              &sbl::language()};
  return all;
}

const Language* language_of(const Path& path) {
  static const auto by_extension = [] {
    std::map<std::string_view, const Language*> table;
    for (const Language* language : languages()) {
      for (const std::string_view extension : language->extensions()) table.emplace(extension, language);
    }
    return table;
  }();
  const auto found = by_extension.find(extension_of(path));
  return found == by_extension.end() ? nullptr : found->second;
}

const Language* language_that_built(const Path& output) {
  const std::string extension = extension_of(output);
  for (const Language* language : languages()) {
    if (std::ranges::count(language->read_back().extensions, extension) != 0) return language;
  }
  return nullptr;
}

const Language* language_behind(const Path& path) {
  const Language* builder = language_that_built(path);
  return builder != nullptr ? builder : language_of(path);
}

std::string listed_extensions() {
  std::vector<std::string> extensions;
  for (const Language* language : languages()) {
    for (const std::string_view extension : language->extensions()) extensions.emplace_back(extension);
  }
  return listed(extensions, "or");
}

}  // namespace gfc
