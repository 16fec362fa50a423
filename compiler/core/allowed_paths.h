#pragma once

#include "core/code.h"
#include "core/files.h"
#include "core/settings.h"

namespace gfc {

namespace codes {
inline const Code outside_project{"gfc/outside-project", Severity::error};
}  // namespace codes

/// The folders from which a source may take other files into an output or a page. They go by where a file really lies.
class AllowedPaths {
 public:
  /// The project and its asset folders. Without a gfc.toml, `home` stands for the project.
  AllowedPaths(const Path& home, const Settings& settings, Files& files);

  void add_folder(const Path& folder);
  /// For a source that is itself a link: the folder that it leads to. Build systems mirror whole projects with links,
  /// so the folders above that count too, as far as they mirror the project's.
  void add_origin_of(const Path& source);

  bool hold(const Path& file) const;
  /// Ends a sentence that starts with the name of a file that they do not hold. `setting` is the key that would admit
  /// it.
  std::string objection(std::string_view setting) const;

 private:
  Files& files_;
  Path top_;
  bool has_settings_;
  std::vector<Path> folders_;
};

}  // namespace gfc
