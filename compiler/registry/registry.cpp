#include "registry/registry.h"

#include <algorithm>
#include <list>
#include <mutex>

#include "registry/entries/entries.h"

namespace gfc::registry {
namespace {

std::vector<const Entry*>& added_entries() {
  static std::vector<const Entry*> all;
  return all;
}

}  // namespace

void add(Entry entry) {
  static std::list<Entry> kept;
  add_language(*entry.language, entry.outputs);
  added_entries().push_back(&kept.emplace_back(std::move(entry)));
}

void add_built_in_languages() {
  static std::once_flag once;
  std::call_once(once, [] {
    for (const auto entry : {film_entry, scene_entry, movie_entry, sba_entry, sbl_entry, map_entry}) add(entry());
  });
}

std::span<const Entry* const> entries() { return added_entries(); }

const Entry* entry_for(const Path& file) {
  const std::span<const Entry* const> all = entries();
  const auto found = std::ranges::find(all, language_behind(file), &Entry::language);
  return found == all.end() ? nullptr : *found;
}

std::vector<Artifact> artifacts_of(const AnalysedUnit& unit, Files& files) {
  std::vector<Artifact> artifacts = unit.analysis->emit(files);
  if (const auto bindings = entry_for(unit.paths.front())->bindings)
    std::ranges::move(bindings(*unit.analysis, files), std::back_inserter(artifacts));
  return artifacts;
}

}  // namespace gfc::registry
