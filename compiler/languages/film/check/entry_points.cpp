#include <algorithm>
#include <utility>

#include "languages/film/check/passes.h"
#include "languages/film/codes.h"
#include "support/text.h"

namespace gfc::film {
namespace {

constexpr std::size_t most_ways_named = 8;

void report_no_way_in(const Film& film, const Component& component, const Tag& from, ComponentId source,
                      Diagnostics& diagnostics) {
  std::vector<std::string> ways;
  ways.reserve(component.backlinks.size());
  for (const ComponentId id : component.backlinks) ways.push_back(formatted("`{}`", excerpt(film.components[id].tag)));
  diagnostics
      .report(codes::film::track_from, from.span, "`{}` does not link to {}, which is reached from {}",
              excerpt(from.name), describe(component.kind, component.tag),
              ways.empty() ? "nowhere" : listed_at_most(ways, most_ways_named))
      .relate(film.components[source].span, formatted("`{}` is here", excerpt(from.name)));
}

}  // namespace

void order_tracks(Film& film, ComponentId id, const TagIndex& index, Diagnostics& diagnostics) {
  Component& component = film.components[id];
  std::vector<Track>& tracks = component.data.tracks;
  if (std::ranges::none_of(tracks, [](const Track& track) { return track.from.has_value(); })) return;

  const std::size_t errors_before = diagnostics.error_count();
  std::vector<const Track*> by_way(component.backlinks.size()), untied;
  for (const Track& track : tracks) {
    if (!track.from) {
      untied.push_back(&track);
      continue;
    }
    const auto source = track.from->name == start_tag ? 0 : index.resolve(*track.from, "this film", diagnostics);
    if (!source) continue;
    const std::size_t way = std::ranges::find(component.backlinks, *source) - component.backlinks.begin();
    if (way == by_way.size()) {
      report_no_way_in(film, component, *track.from, *source, diagnostics);
    } else if (const Track* earlier = std::exchange(by_way[way], &track)) {
      diagnostics
          .report(codes::film::track_from, track.from->span, "there is already a track from `{}`",
                  excerpt(track.from->name))
          .relate(earlier->from->span, "it is here");
    }
  }
  if (diagnostics.error_count() != errors_before) return;

  std::size_t ways_left = 0;
  for (const Track*& track : by_way) {
    if (track == nullptr && !untied.empty()) track = untied[std::min(ways_left++, untied.size() - 1)];
  }
  if (ways_left < untied.size()) {
    diagnostics.report(codes::film::track_from, untied[ways_left]->span,
                       "this track could never play, since each way in to {} has another",
                       describe(component.kind, component.tag));
    return;
  }
  // The player takes the last track for every later way in.
  while (by_way.size() > 1 && by_way.back() == by_way[by_way.size() - 2]) by_way.pop_back();
  std::vector<Track> ordered;
  ordered.reserve(by_way.size());
  for (const Track* track : by_way) ordered.push_back(track != nullptr ? Track{track->segments, track->span} : Track());
  tracks = std::move(ordered);
}

}  // namespace gfc::film
