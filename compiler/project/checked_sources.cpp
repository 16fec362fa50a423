#include "project/checked_sources.h"

#include <algorithm>
#include <unordered_set>

#include "project/walk.h"

namespace gfc {

bool CheckedSources::covers(const Path& path) const {
  return std::ranges::any_of(paths, [&](const Path& argument) { return lies_in(path, argument); });
}

CheckedSources check_sources(Project& project, const std::vector<std::string>& paths, unsigned threads,
                             const Project::ProgressListener& on_progress, Purpose purpose) {
  CheckedSources checked;
  std::vector<Path> sources;
  for (const std::string& argument : paths) {
    const Path& path = checked.paths.emplace_back(absolute_path(argument));
    for (Path& source : find_sources(project, path)) {
      const std::string root = source.native() == path.native() ? path.parent_path().native() : path.native();
      if (checked.roots.emplace(source.native(), root).second) sources.push_back(std::move(source));
    }
  }
  checked.units = project.analyse_all(sources, threads, on_progress, purpose);
  return checked;
}

std::size_t file_count(std::span<const AnalysedUnit> units) {
  std::unordered_set<std::string_view> files;
  for (const AnalysedUnit& unit : units) {
    for (const Path& path : unit.paths) files.insert(path.native());
  }
  return files.size();
}

}  // namespace gfc
