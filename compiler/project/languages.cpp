#include "project/languages.h"

#include <algorithm>
#include <map>

#include "support/text.h"

namespace gfc {

namespace {

struct KnownLanguages {
  std::vector<const Language*> all;
  std::map<std::string_view, const Language*> by_extension;
  std::vector<OutputKind> outputs;
};

KnownLanguages& known_languages() {
  static KnownLanguages known;
  return known;
}

}  // namespace

void add_language(const Language& language, std::span<const OutputKind> outputs) {
  KnownLanguages& known = known_languages();
  for (const std::string_view extension : language.extensions()) {
    if (!known.by_extension.emplace(extension, &language).second)
      throw std::logic_error(formatted("a bug in gfc: two languages have the extension {}", extension));
  }
  known.all.push_back(&language);
  known.outputs.insert(known.outputs.end(), outputs.begin(), outputs.end());
}

std::span<const Language* const> languages() { return known_languages().all; }

std::vector<std::string_view> optional_output_suffixes() {
  std::vector<std::string_view> suffixes;
  for (const OutputKind& kind : known_languages().outputs) {
    if (kind.is_optional) suffixes.push_back(kind.suffix);
  }
  return suffixes;
}

const OutputKind* output_kind_of(const Path& path) {
  for (const OutputKind& kind : known_languages().outputs) {
    if (path.native().ends_with(kind.suffix)) return &kind;
  }
  return nullptr;
}

const Language* language_of(const Path& path) {
  const auto& by_extension = known_languages().by_extension;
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
