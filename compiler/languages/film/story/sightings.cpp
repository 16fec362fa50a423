#include "languages/film/story/sightings.h"

#include <algorithm>

namespace gfc::film::story {

Playthrough Routes::playthrough(RouteId route) const {
  Playthrough playthrough{};
  if (choices(route) != 0) playthrough.last_choice_at = entries_[route].place;
  for (; choices(route) != 0; route = entries_[route].before) playthrough.choices.push_back(entries_[route].choice);
  std::ranges::reverse(playthrough.choices);
  playthrough.rating = entries_[route].place;
  return playthrough;
}

bool ends_next(runtime::film::Player player, bool counts_skipped_shots) {
  for (; player.status() == runtime::film::Status::playing; player.advance()) {
    if (player.record().is_film() && (counts_skipped_shots || player.preview()->shows_film)) return false;
  }
  return player.status() == runtime::film::Status::ended;
}

Sightings::Sightings(const runtime::film::Film& film, EndingMarks endings) : endings_(std::move(endings)) {
  std::size_t count = 0;
  for (const Record& record : film.playlist.records) {
    first_indices_.push_back(count);
    count += static_cast<std::size_t>(Goal::Type::track_played);
    if (record.is_film()) count += film.aux.films[record.cd_index].tracks.size();
  }
  seen_.resize(count);
  endings_.is_marked.resize(first_indices_.size());
  endings_.may_be_last.resize(first_indices_.size());
}

void Sightings::note(const runtime::film::Step& step, const runtime::film::Player& player, RouteId route) {
  using enum Goal::Type;
  const RecordId passed = step.record, next = player.viewer().at;
  see({reached, passed}, route);
  see({reached, next}, route);
  // A loop or a hyper is on the screen before its choice is made, and so is a hyper's track.
  if (player.record().takes_choice()) see({shown, next}, route);
  if (const auto track = player.record().kind == Kind::hyper ? player.preview()->track : std::nullopt)
    see({track_played, next, *track}, route);
  if (player.record().kind == Kind::censor && player.status() == runtime::film::Status::censor_hole)
    see({hole, next}, route);
  if (step.track) see({track_played, passed, *step.track}, route);
  if (step.shows_film) see({shown, passed}, route);
  if (!step.shows_film && endings_.is_marked[passed]) see({ending_skipped, passed}, route);
  const Goal as_last{step.shows_film ? shown_last : ending_skipped, passed};
  if (endings_.may_be_last[passed] && is_news(as_last, route) && ends_next(player, !step.shows_film))
    see(as_last, route);
}

std::optional<RouteId> Sightings::route_to(const Goal& goal) const {
  const Seen& seen = seen_[index_of(goal)];
  return seen.choices == Seen().choices ? std::nullopt : std::optional(seen.route);
}

}  // namespace gfc::film::story
