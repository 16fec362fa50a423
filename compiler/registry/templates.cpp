#include "registry/templates.h"

#include <array>

#include "project/disk.h"
#include "project/languages.h"
#include "support/escaping.h"
#include "support/text.h"

namespace gfc::registry {

std::span<const EmbeddedFile> template_files() {
  static constexpr auto files = std::to_array<EmbeddedFile>({
#include "templates.inc"
  });
  return files;
}

std::string template_text(std::string_view name) { return std::string(find_named(template_files(), name)->bytes); }

NewFiles one_source(const Path& name, std::string_view extension, std::string text, std::string_view command) {
  const Path path = with_extension(name, extension);
  Disk disk;
  if (language_of(path)->is_product(path, disk))
    throw Failure(formatted("`{}` would be taken for the output of the film beside it", display_path(path)));
  return {{{path, std::move(text)}}, formatted("try `gfc {0} {1}` and `gfc test {1}`", command, as_argument(path))};
}

Path with_extension(const Path& name, std::string_view extension) {
  if (extension_of(name) == extension) return name;
  if (language_of(name) != nullptr)
    throw Failure(
        formatted("this kind is written as a {} file; give its name without {}", extension, extension_of(name)));
  return Path(name) += extension;
}

std::string as_argument(const Path& path) {
  const std::string name = display_path(path), safe = name.starts_with('-') ? "./" + name : name;
  return safe.find_first_of(" !\"#$&'()*;<>?[\\]`{|}~") == std::string::npos ? safe : single_quoted(safe);
}

}  // namespace gfc::registry
