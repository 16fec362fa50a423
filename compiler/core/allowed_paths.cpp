#include "core/allowed_paths.h"

#include <algorithm>

#include "support/format.h"

namespace gfc {

AllowedPaths::AllowedPaths(const Path& home, const Settings& settings, Files& files)
    : files_(files), top_(settings.root.empty() ? home : settings.root), has_settings_(!settings.root.empty()) {
  add_folder(top_);
  add_folder(home);
  for (const Settings::Value& name : settings[assets_setting]) {
    if (const auto folder = files.find_folder(settings.root, name.text)) add_folder(*folder);
  }
}

void AllowedPaths::add_folder(const Path& folder) { folders_.push_back(files_.real_path(folder)); }

void AllowedPaths::add_origin_of(const Path& source) {
  Path named = source.parent_path(), real = files_.real_path(source).parent_path();
  while (named != top_ && lies_in(named, top_) && named.filename() == real.filename()) {
    named = named.parent_path();
    real = real.parent_path();
  }
  folders_.push_back(std::move(real));
}

bool AllowedPaths::hold(const Path& file) const {
  const Path real = files_.real_path(file);
  return std::ranges::any_of(folders_, [&](const Path& folder) { return lies_in(real, folder); });
}

std::string AllowedPaths::objection(std::string_view setting) const {
  return has_settings_
             ? formatted(
                   "leads outside the project; if that is meant, add the folder that it lies in to `{}` in gfc.toml",
                   setting)
             : "leads outside the source's folder; if that is meant, put a gfc.toml, even an empty one, in a folder "
               "that holds both";
}

}  // namespace gfc
