#include "languages/film/story/endings.h"

#include <algorithm>

namespace gfc::film::story {

bool marks_its_endings(const Film& film) {
  return std::ranges::any_of(film.components, [](const Component& each) { return each.data.ending.has_value(); });
}

std::vector<ComponentId> possible_endings(const Film& film) {
  const std::vector<Component>& all = film.components;
  std::vector<ComponentId> endings, pending;
  for (ComponentId id = 0; id < all.size(); ++id) {
    if (all[id].data.ending) endings.push_back(id);
    if (all[id].links.empty()) pending.push_back(id);
  }
  if (!endings.empty()) return endings;
  for (std::vector<bool> is_seen(all.size()); !pending.empty();) {
    const ComponentId id = pending.back();
    pending.pop_back();
    for (const ComponentId source : all[id].backlinks) {
      if (is_seen[source]) continue;
      is_seen[source] = true;
      (info(all[source].kind).is_film() ? endings : pending).push_back(source);
    }
  }
  std::ranges::sort(endings);
  return endings;
}

}  // namespace gfc::film::story
