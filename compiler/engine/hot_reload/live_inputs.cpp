#include "engine/hot_reload/live_inputs.h"

#include <algorithm>

#include "project/disk.h"

namespace gfc::engine {

LiveInputs::Contents LiveInputs::contents_of(const Path& path) {
  try {
    Disk disk;
    if (disk.is_file(path)) return {.hash = std::hash<std::string>()(disk.bytes(path))};
  } catch (const Failure&) {
    return {};  // The load reports it.
  }
  return {.entries = visible_entries(path)};
}

void LiveInputs::note(const Path& path) {
  if (noted_.contains(path)) return;
  watch_.note(path);
  noted_.emplace(path, contents_of(path));
}

void LiveInputs::watch_only_entries(const std::vector<std::string>& names) {
  watched_entries_.emplace();
  for (const std::string& name : names) watched_entries_->insert(Folder::key_of(name));
}

bool LiveInputs::is_as_noted(const Path& path) const {
  const Contents &was = noted_.at(path), is = contents_of(path);
  std::vector<std::string> come_or_gone;
  std::ranges::set_symmetric_difference(was.entries, is.entries, std::back_inserter(come_or_gone));
  return was.hash == is.hash && std::ranges::none_of(come_or_gone, [&](const std::string& name) {
           return !watched_entries_ || watched_entries_->contains(Folder::key_of(name));
         });
}

bool LiveInputs::differ() {
  const DiskWatch::Changes changes = watch_.take_changes();
  for (const std::vector<Path>* touched : {&changes.files, &changes.folders}) {
    for (const Path& path : *touched) {
      differing_.erase(path);
      if (!is_as_noted(path)) differing_.insert(path);
    }
  }
  return !differing_.empty();
}

}  // namespace gfc::engine
