#include "project/walk.h"

#include <algorithm>
#include <deque>
#include <set>

#include "project/git.h"
#include "project/languages.h"
#include "project/output/output_list.h"

namespace gfc {
namespace {

std::shared_ptr<const git::Ignored> ask_git(Project& project, const Path& folder) {
  auto ignored = git::ignored_in(folder, project.configuration_in(folder).settings.root, project.files());
  return ignored ? std::make_shared<git::Ignored>(std::move(*ignored)) : nullptr;
}

bool is_source(const Folder::Entry& entry) { return !entry.is_folder && language_of(entry.name) != nullptr; }

bool is_ignored(const git::Ignored* ignored, const Path& folder, const Folder::Entry& entry, Project& project) {
  if (ignored == nullptr || !ignored->contains(folder / entry.name)) return false;
  // `git add --force` would bring the source back, so whoever watches the disk must hear of that.
  if (is_source(entry) && !ignored->index.empty()) project.files().is_file(ignored->index);
  return true;
}

/// A folder that a walk has yet to visit, with what it knows from those above.
struct Pending {
  Path folder;
  /// Null until a repository or a .gitignore is met.
  std::shared_ptr<const git::Ignored> ignored;
  std::vector<std::shared_ptr<const OutputList>> output_lists;

  void enter(Project& project, bool is_start) {
    Disk& files = project.files();
    const bool has_rules = files.is_file(folder / git::ignore_file_name);
    if (is_start || (has_rules && ignored == nullptr) || git::is_repository(folder) || is_symlink(folder))
      ignored = ask_git(project, folder);
    if (!is_start && files.folder(folder).find(OutputList::file_name) != nullptr)
      output_lists.push_back(std::make_shared<OutputList>(OutputList::read(folder)));
  }

  /// One that was built beside its source is left to its language, and becomes a source if that is removed.
  bool is_built(const Path& file) const {
    return std::ranges::any_of(output_lists, [&](const auto& list) {
      return list->vouches_for(file) && list->entries.at(file).source.parent_path() != folder;
    });
  }
};

}  // namespace

std::vector<Path> sources_under(Project& project, const Path& start) {
  Disk& files = project.files();
  std::vector<Path> sources;
  std::set<Path> visited;
  for (std::deque<Pending> pending{{start}}; !pending.empty();) {
    Pending here = std::move(pending.front());
    pending.pop_front();
    if (!visited.insert(canonical(here.folder)).second) continue;
    here.enter(project, here.folder == start);
    const Configuration& configuration = project.configuration_in(here.folder);
    for (const Folder::Entry& entry : files.folder(here.folder).entries()) {
      if (entry.name.starts_with('.') || (!entry.is_folder && !is_source(entry))) continue;
      Path path = here.folder / entry.name;
      if (configuration.excludes(path, entry.is_folder) || is_ignored(here.ignored.get(), here.folder, entry, project))
        continue;
      if (entry.is_folder) {
        // Links go last, so that a folder with two names is known by its real one.
        pending.insert(is_symlink(path) ? pending.end() : pending.begin(), {path, here.ignored, here.output_lists});
      } else if (!here.is_built(path) && language_of(path)->claims(path, files)) {
        sources.push_back(std::move(path));
      }
    }
  }
  return sources;
}

Folder without_excluded_sources(Project& project, const Path& folder) {
  const std::span<const Folder::Entry> all = project.files().folder(folder).entries();
  std::vector<Folder::Entry> kept(all.begin(), all.end());
  const Configuration& configuration = project.configuration_in(folder);
  if (std::ranges::none_of(all, is_source) || configuration.excludes(folder, true)) return Folder(std::move(kept));
  const auto ignored = ask_git(project, folder);
  std::erase_if(kept, [&](const Folder::Entry& entry) {
    return is_source(entry) &&
           ((!configuration.excluded.empty() && configuration.excludes(folder / entry.name, false)) ||
            is_ignored(ignored.get(), folder, entry, project));
  });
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
