#include "languages/film/story/outlook.h"

#include "languages/film/story/state_space.h"

namespace gfc::film::story {

bool is_too_late(const runtime::film::Film& film, const runtime::film::Viewer& viewer) {
  constexpr std::size_t most_outlook_steps = 600'000, steps_between_looks = 2'000;
  if (film.playlist.records[viewer.at].links.empty()) return false;
  const Relevance relevance(film);
  Sightings sightings(film, {});
  StateSpace space(film, relevance, sightings);
  space.add_start(viewer);
  while (!space.is_complete() && !space.has_found_an_end() && space.steps() < most_outlook_steps)
    space.explore(space.steps() + steps_between_looks);
  return space.is_complete() && !space.has_found_an_end();
}

}  // namespace gfc::film::story
