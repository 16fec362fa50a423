#pragma once

#include <map>
#include <vector>

#include "core/diagnostics.h"
#include "core/settings.h"
#include "project/glob.h"

namespace gfc {

inline constexpr std::string_view configuration_file_name = "gfc.toml";

/// A gfc.toml. The default value stands for a project that has none.
struct Configuration {
  using Levels = std::map<const Code*, Severity>;
  struct Override {
    std::vector<Glob> paths;
    Levels levels;
    std::optional<std::string> encoding;
  };

  Settings settings;
  std::vector<Glob> excluded;
  Levels levels;
  std::optional<std::string> encoding;
  std::vector<Override> overrides;
  /// Mistakes in the file itself.
  std::vector<Diagnostic> diagnostics;

  bool excludes(const Path& path, bool is_folder) const;
  Severity level_of(const Code& code, const Path& file) const;
  std::string_view encoding_of(const Path& file) const;
};

Configuration read_configuration(const SourceFile& file);

}  // namespace gfc
