#pragma once

#include <algorithm>

#include "languages/film/model.h"

/// The words that a viewer reads.
namespace gfc::film {

/// A subtitle as the player gets it: typographic quotes, dashes, ellipses and spaces become ASCII.
std::string plain_subtitle(std::string_view subtitle);

/// The segment whose subtitle labels a loop's choice A (0) or B (1) where there is no `CHOICES`. It may be null.
const Segment* labelling_segment(const Component& loop, std::size_t link);
/// What the viewer is offered for that choice. Empty where the loop has neither `CHOICES` nor a subtitle for it.
std::string label_of(const Component& loop, std::size_t link);
/// What `ENDING` calls it, or else its tag.
const std::string& ending_name_of(const Component& film);

/// Something for a translator.
struct Phrase {
  /// Empty for the film's title.
  std::string tag;
  Text text;
  /// What it is for: "subtitle, frames 10 to 60".
  std::string purpose;
};

/// In the order of the records, without the empty ones. One text that a component has twice comes twice.
std::vector<Phrase> phrases_of(const Film& film);

/// Calls `visit` with the index of each track that is written, counted from 0, and the track. `TRACK FROM` can leave
/// a film with copies of a track and with empty ones, and those are passed over.
void for_each_written_track(const Component& film, const auto& visit) {
  const std::vector<Track>& tracks = film.data.tracks;
  for (std::size_t index = 0; index < tracks.size(); ++index) {
    const bool is_first = &*std::ranges::find(tracks, tracks[index].span, &Track::span) == &tracks[index];
    if (is_first && !tracks[index].segments.empty()) visit(index, tracks[index]);
  }
}

/// Calls `visit` with each segment of those tracks.
void for_each_written_segment(const Component& film, const auto& visit) {
  for_each_written_track(film, [&](std::size_t /*index*/, const Track& track) {
    for (const Segment& segment : track.segments) visit(segment);
  });
}

}  // namespace gfc::film
