#pragma once

#include "project/output/outputs.h"

/// What `gfc new` writes for a language.
namespace gfc::registry {

struct NewFiles {
  std::vector<Output> files;
  /// Tells the user what to do with them.
  std::string next_step;
};

struct Template {
  /// The word after `gfc new`. Empty for a language that has no template.
  std::string_view name;
  /// `path` is the name that the user gave, made absolute. It may throw Failure.
  NewFiles (*create)(const Path& path) = nullptr;
  /// Whether that name is a folder's.
  bool is_folder = false;
};

/// A file that is compiled into gfc.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

/// The files in and below templates/.
std::span<const EmbeddedFile> template_files();
std::string template_text(std::string_view name);

/// For a template of one source. `command` is the one to try on it first.
NewFiles one_source(const Path& name, std::string_view extension, std::string text, std::string_view command);

/// Adds the extension, unless the name has it. Throws Failure if the name has that of another source.
Path with_extension(const Path& name, std::string_view extension);
/// As it would be typed in a shell.
std::string as_argument(const Path& path);

}  // namespace gfc::registry
