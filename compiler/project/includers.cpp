#include "project/includers.h"

#include <algorithm>
#include <unordered_map>

#include "project/languages.h"
#include "project/project.h"

namespace gfc {
namespace {

constexpr int levels_without_settings = 2;

}  // namespace

Path Includers::outermost(const Path& file) {
  const Path& root = project_.configuration_in(file.parent_path()).settings.root;
  const std::scoped_lock lock(mutex_);
  Includer best{file};
  Path folder = file.parent_path();
  for (int level = 0;; ++level, folder = folder.parent_path()) {
    const Found& found = found_in(folder);
    if (const auto includer = found.find(file); includer != found.end() && includer->second.wins_over(best))
      best = includer->second;
    if (folder == root || !folder.has_relative_path() || (root.empty() && level == levels_without_settings))
      return best.source;
  }
}

void Includers::forget() {
  const std::scoped_lock lock(mutex_);
  by_folder_.clear();
}

const Includers::Found& Includers::found_in(const Path& folder) {
  const auto [entry, is_new] = by_folder_.try_emplace(folder);
  Found& found = entry->second;
  if (!is_new) return found;
  // Sources that turn out to be unrelated must not count among those that the project has read.
  const std::unique_ptr<Disk> disk = project_.files().fresh_view();
  const Configuration& configuration = project_.configuration_in(folder);
  try {
    for (const Folder::Entry& each : disk->folder(folder).entries()) {
      const Language* language = each.is_folder || each.name.starts_with('.') ? nullptr : language_of(each.name);
      if (language == nullptr || !language->can_be_included(each.name) ||
          configuration.excludes(folder / each.name, false))
        continue;
      const std::vector<Path> unit = language->unit_of(folder / each.name, *disk, configuration.settings);
      const auto parts = std::ranges::count_if(unit, [&](const Path& path) { return language->can_be_included(path); });
      const Includer includer{folder / each.name, static_cast<std::size_t>(parts)};
      for (const Path& path : unit) {
        if (parts > 1 && includer.wins_over(found[path])) found[path] = includer;
      }
    }
  } catch (const Failure&) {
    return found;  // A folder above the project need not be readable.
  }
  return found;
}

void drop_included_units(std::vector<std::vector<Path>>& units) {
  std::unordered_map<std::string, std::size_t> largest_includer;
  for (const std::vector<Path>& unit : units) {
    if (unit.size() < 2 || !language_of(unit.front())->can_be_included(unit.front())) continue;
    for (const Path& path : std::span(unit).subspan(1))
      largest_includer[path.native()] = std::max(largest_includer[path.native()], unit.size());
  }
  std::erase_if(units, [&](const std::vector<Path>& unit) {
    const auto includer = largest_includer.find(unit.front().native());
    return includer != largest_includer.end() && includer->second > unit.size();
  });
}

}  // namespace gfc
