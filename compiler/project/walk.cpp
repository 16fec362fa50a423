#include "project/walk.h"

#include <deque>
#include <ranges>
#include <set>

#include "project/languages.h"

namespace gfc {
namespace {

void add_ignore_rules(Disk& files, const Path& folder, Globs& rules) {
  const Path path = folder / ignore_file_name;
  const SourceFile* file = files.is_file(path) ? files.source(path) : nullptr;
  for (std::uint32_t number = 1; file != nullptr && number <= file->line_count(); ++number) {
    std::string_view line = file->line(number).text();
    while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
    if (line.empty() || line.starts_with('#')) continue;
    rules.emplace_back(folder, line);
  }
}

/// The rules of the folders above `start`, up to the top of its repository, or else of its project.
Globs inherited_ignore_rules(Project& project, const Path& start) {
  std::vector<Path> above;
  std::size_t within_project = 0;
  std::error_code absent;
  for (Path folder = start; !exists(folder / ".git", absent);) {
    if (folder == project.configuration_in(start).settings.root) within_project = above.size();
    if (!folder.has_relative_path()) {
      above.resize(within_project);
      break;
    }
    folder = above.emplace_back(folder.parent_path());
  }
  Globs rules;
  for (const Path& folder : std::views::reverse(above)) add_ignore_rules(project.files(), folder, rules);
  return rules;
}

bool is_excluded(const Globs& rules, const Configuration& configuration, const Path& path, bool is_folder) {
  return matches(rules, path, is_folder) || configuration.excludes(path, is_folder);
}

}  // namespace

std::vector<Path> sources_under(Project& project, const Path& start) {
  Disk& files = project.files();
  std::vector<Path> sources;
  std::set<Path> visited;
  std::deque<std::pair<Path, Globs>> pending;
  pending.emplace_back(start, inherited_ignore_rules(project, start));
  while (!pending.empty()) {
    auto [folder, rules] = std::move(pending.front());
    pending.pop_front();
    if (!visited.insert(canonical(folder)).second) continue;
    if (folder != start && files.folder(folder).find(output_folder_marker) != nullptr) continue;
    add_ignore_rules(files, folder, rules);
    const Configuration& configuration = project.configuration_in(folder);
    for (const Folder::Entry& entry : files.folder(folder).entries()) {
      const Language* language = entry.is_folder ? nullptr : language_of(entry.name);
      if (entry.name.starts_with('.') || (!entry.is_folder && language == nullptr)) continue;
      Path path = folder / entry.name;
      if (is_excluded(rules, configuration, path, entry.is_folder)) continue;
      if (entry.is_folder) {
        // Links go last, so that a folder with two names is known by its real one.
        pending.emplace(is_symlink(path) ? pending.end() : pending.begin(), path, rules);
      } else if (language->claims(path, files)) {
        sources.push_back(std::move(path));
      }
    }
  }
  return sources;
}

Folder without_excluded_sources(Project& project, const Path& folder) {
  const std::span<const Folder::Entry> all = project.files().folder(folder).entries();
  std::vector<Folder::Entry> kept(all.begin(), all.end());
  Globs rules = inherited_ignore_rules(project, folder);
  add_ignore_rules(project.files(), folder, rules);
  const Configuration& configuration = project.configuration_in(folder);
  const bool has_rules = !rules.empty() || !configuration.excluded.empty();
  if (has_rules && !is_excluded(rules, configuration, folder, true)) {
    std::erase_if(kept, [&](const Folder::Entry& entry) {
      return !entry.is_folder && language_of(entry.name) != nullptr &&
             is_excluded(rules, configuration, folder / entry.name, false);
    });
  }
  return Folder(std::move(kept));
}

std::vector<Path> find_sources(Project& project, const Path& path) {
  std::error_code reported_on_reading;
  if (!is_directory(path, reported_on_reading)) return {path};
  std::vector<Path> sources = sources_under(project, path);
  if (sources.empty()) {
    throw Failure(
        formatted("there are no sources in `{}`: a source ends in {}, and is not hidden, ignored by git or excluded",
                  display_path(path), listed_extensions()));
  }
  return sources;
}

}  // namespace gfc
