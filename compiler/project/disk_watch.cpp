#include "project/disk_watch.h"

#include <algorithm>
#include <map>

#include "project/disk.h"
#include "project/output/output_list.h"

namespace gfc {
namespace {

/// Two ticks of the slowest clock that Linux stamps files with.
constexpr std::chrono::milliseconds stamp_resolution{20};

}  // namespace

std::vector<std::string> visible_entries(const Path& folder) {
  std::vector<std::string> names;
  try {
    for (const os::FolderEntry& entry : os::list_folder(folder)) {
      if (!entry.name.starts_with('.') || entry.name == OutputList::file_name)
        names.push_back(entry.is_folder ? entry.name + '/' : entry.name);
    }
  } catch (const Failure&) {
    return {};  // Whoever goes on to read it reports the failure.
  }
  std::ranges::sort(names);
  return names;
}

DiskWatch::Seen DiskWatch::look_at(const std::string& path) {
  Seen seen{os::stamp_of(path)};
  if (!seen.stamp) return seen;
  seen.was_fresh =
      std::chrono::abs(std::chrono::system_clock::now().time_since_epoch() - seen.stamp->changed) < stamp_resolution;
  if (seen.stamp->is_folder) seen.entries = visible_entries(path);
  return seen;
}

void DiskWatch::note(const Path& path) {
  if (!seen_.contains(path.native())) seen_.emplace(path.native(), look_at(path));
}

void DiskWatch::look_again(const std::string& path, Seen& seen, Changes& changes) {
  if (!seen.was_fresh && os::stamp_of(path) == seen.stamp) return;
  const auto is_file = [](const Seen& each) { return each.stamp && !each.stamp->is_folder; };
  Seen now = look_at(path);
  if (is_file(seen) || is_file(now)) changes.files.emplace_back(path);
  if (now.entries != seen.entries) changes.folders.emplace_back(path);
  seen = std::move(now);
}

DiskWatch::Changes DiskWatch::take_changes() {
  Changes changes;
  for (auto& [path, seen] : seen_) look_again(path, seen, changes);
  return changes;
}

DiskWatch::Changes DiskWatch::take_changes(const std::vector<Path>& paths) {
  Changes changes;
  for (const Path& path : paths) {
    if (const auto found = seen_.find(path.native()); found != seen_.end()) look_again(path, found->second, changes);
  }
  return changes;
}

void DiskWatch::accept(const std::vector<Path>& files) {
  // For each folder above the files, the entries that lead to them.
  std::map<Path, std::set<std::string>> own_entries;
  for (const Path& file : files) {
    if (const auto found = seen_.find(file.native()); found != seen_.end()) found->second = {os::stamp_of(file)};
    own_entries[file.parent_path()].insert(file.filename());
    for (Path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path())
      own_entries[folder.parent_path()].insert(folder.filename().native() + '/');
  }
  for (const auto& [folder, names] : own_entries) {
    const auto found = seen_.find(folder.native());
    if (found == seen_.end()) continue;
    // The folder keeps its old stamp, so the next look still finds what others have done there meanwhile.
    std::vector<std::string>& entries = found->second.entries;
    std::erase_if(entries, [&](const std::string& name) { return names.contains(name); });
    std::ranges::set_intersection(visible_entries(folder), names, std::back_inserter(entries));
    std::ranges::sort(entries);
  }
}

void DiskWatch::forget_all_but(const std::set<Path>& paths) {
  std::erase_if(seen_, [&](const auto& entry) { return !paths.contains(entry.first); });
}

}  // namespace gfc
