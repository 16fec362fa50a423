#include "languages/film/story/profile_bounds.h"

#include <algorithm>

namespace gfc::film::story {
namespace {

using Scores = runtime::film::Profile;

/// A bound that still moves after this many rounds of a cycle is taken to go all the way.
constexpr int rounds_before_widening = 4;

struct Bounds {
  Scores least{};
  Scores most{};

  bool operator==(const Bounds&) const = default;
};

Bounds either(Bounds left, const Bounds& right) {
  for (std::size_t score = 0; score < left.least.size(); ++score) {
    left.least[score] = std::min(left.least[score], right.least[score]);
    left.most[score] = std::max(left.most[score], right.most[score]);
  }
  return left;
}

Bounds widened(const Bounds& before, Bounds now) {
  for (std::size_t score = 0; score < now.least.size(); ++score) {
    if (now.least[score] < before.least[score]) now.least[score] = INT16_MIN;
    if (now.most[score] > before.most[score]) now.most[score] = INT16_MAX;
  }
  return now;
}

Bounds after_track(Bounds bounds, const runtime::film::Track& track) {
  for (const runtime::film::Segment& segment : track) {
    runtime::film::add_scores(bounds.least, segment.scores);
    runtime::film::add_scores(bounds.most, segment.scores);
  }
  return bounds;
}

/// Any film may play no track at all, since it may be skipped, or be a loop whose default is taken.
Bounds after_film(const Bounds& before, const std::vector<runtime::film::Track>& tracks) {
  Bounds after = before;
  for (const runtime::film::Track& track : tracks) after = either(after, after_track(before, track));
  return after;
}

/// The difference of two squared distances is linear in each score, so the corner that favours a link most decides.
bool can_win(const std::vector<Scores>& profiles, std::size_t link, const Bounds& bounds) {
  for (std::size_t rival = 0; rival < profiles.size(); ++rival) {
    Scores corner;
    for (std::size_t score = 0; score < corner.size(); ++score)
      corner[score] = profiles[link][score] > profiles[rival][score] ? bounds.most[score] : bounds.least[score];
    const std::int64_t lead = runtime::film::squared_distance(profiles[rival], corner) -
                              runtime::film::squared_distance(profiles[link], corner);
    if (lead < 0 || (lead == 0 && rival < link)) return false;
  }
  return true;
}

}  // namespace

PossibleLinks find_possible_links(const runtime::film::Film& film, const Layout& layout) {
  const std::vector<Record>& records = film.playlist.records;
  PossibleLinks possible;
  for (const Record& record : records) possible.emplace_back(record.links.size(), true);
  std::vector<std::optional<Bounds>> bounds(records.size());
  std::vector<int> rounds(records.size());
  bounds[runtime::film::start].emplace();
  for (std::set<std::size_t> stale{0}; !stale.empty();) {
    const RecordId id = layout.order[stale.extract(stale.begin()).value()];
    const Record& record = records[id];
    ++rounds[id];
    const Bounds after =
        record.is_film() ? after_film(*bounds[id], film.aux.films[record.cd_index].tracks) : *bounds[id];
    for (std::size_t link = 0; link < record.links.size(); ++link) {
      const RecordId next = record.links[link];
      if (record.kind == Kind::switch_) possible[id][link] = can_win(record.profiles, link, after);
      if (next == runtime::film::open_link || !possible[id][link]) continue;
      Bounds joined = either(bounds[next].value_or(after), after);
      if (joined == bounds[next]) continue;
      if (rounds[next] >= rounds_before_widening) joined = widened(*bounds[next], joined);
      bounds[next] = joined;
      stale.insert(layout.places[next]);
    }
  }
  return possible;
}

}  // namespace gfc::film::story
