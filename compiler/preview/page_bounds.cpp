#include "preview/page_bounds.h"

#include <algorithm>

#include "core/allowed_paths.h"
#include "project/languages.h"

namespace gfc::preview {
namespace {

AllowedPaths bounds_around(const Path& subject, Project& project) {
  Disk& files = project.files();
  std::error_code absent;
  const bool is_folder = is_directory(subject, absent);
  const Language* own = language_of(subject);
  const Path home = is_folder ? subject : own != nullptr ? own->home_of(subject, files) : subject.parent_path();
  const Settings& settings = project.configuration_in(home).settings;
  AllowedPaths bounds(home, settings, files);
  if (!is_folder) bounds.add_origin_of(subject);
  for (const Language* language : languages()) {
    for (const Path& folder : language->search_folders(settings)) bounds.add_folder(folder);
  }
  return bounds;
}

}  // namespace

void require_within_bounds(const Page& page, Project& project) {
  require_within_bounds(page.subjects(), page.contents(), project);
}

void require_within_bounds(const std::vector<Path>& subjects, std::vector<Path> taken, Project& project) {
  // A netlist or a map shows in the picture, even if none of its lines does.
  for (const SourceFile* file : project.files().sources()) {
    if (file->path().filename() != configuration_file_name) taken.push_back(file->path());
  }
  std::vector<AllowedPaths> all;
  all.reserve(subjects.size());
  for (const Path& subject : subjects) all.push_back(bounds_around(subject, project));
  for (const Path& file : taken) {
    if (is_built_in(file) || std::ranges::any_of(all, [&](const AllowedPaths& bounds) { return bounds.hold(file); }))
      continue;
    throw Failure(
        formatted("cannot put `{}` in a page: it {}", display_path(file), all.at(0).objection(assets_setting.name)));
  }
}

}  // namespace gfc::preview
