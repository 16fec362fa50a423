#include "project/disk_watch.h"

#include <algorithm>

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

DiskWatch::Changes DiskWatch::take_changes() {
  Changes changes;
  const auto is_file = [](const Seen& seen) { return seen.stamp && !seen.stamp->is_folder; };
  for (auto& [path, seen] : seen_) {
    if (!seen.was_fresh && os::stamp_of(path) == seen.stamp) continue;
    Seen now = look_at(path);
    if (is_file(seen) || is_file(now)) changes.files.emplace_back(path);
    if (now.entries != seen.entries) changes.folders.emplace_back(path);
    seen = std::move(now);
  }
  return changes;
}

}  // namespace gfc
