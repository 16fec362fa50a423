#include <algorithm>
#include <cmath>

#include "languages/film/check/passes.h"
#include "languages/film/codes.h"
#include "languages/film/settings.h"
#include "languages/film/texts.h"
#include "support/text.h"

namespace gfc::film {
namespace {

constexpr std::size_t tracks_of_a_loop = 2;
constexpr double most_clicks_a_second = 12;

/// Segments need not be in order, and one may start on the frame on which another ends.
void check_overlaps(const Track& track, Diagnostics& diagnostics) {
  std::vector<const Segment*> sorted;
  sorted.reserve(track.segments.size());
  for (const Segment& segment : track.segments) sorted.push_back(&segment);
  std::ranges::sort(sorted, {}, [](const Segment* s) { return std::tuple(s->frames.first, s->frames.last, s); });
  const Segment* longest = nullptr;
  for (const Segment* segment : sorted) {
    if (longest != nullptr && segment->frames.first < longest->frames.last) {
      diagnostics
          .report(codes::film::overlapping_frames, segment->span,
                  "this segment starts at frame {}, while another of its track lasts until frame {}",
                  segment->frames.first, longest->frames.last)
          .relate(longest->span, "the other is here");
    }
    if (longest == nullptr || segment->frames.last > longest->frames.last) longest = segment;
  }
}

void check_hyper(const Hyper& hyper, double fps, Diagnostics& diagnostics) {
  const std::size_t frames = std::size_t{hyper.frames.last} - hyper.frames.first + 1;
  const double seconds = seconds_of(hyper.frames, fps);
  if (hyper.clicks > frames) {
    diagnostics.report(codes::film::unwinnable_hyper, hyper.clicks_span,
                       "this hyper cannot be won: it wants {} clicks within {}", hyper.clicks,
                       counted(frames, "frame"));
  } else if (hyper.clicks * fps > most_clicks_a_second * static_cast<double>(frames)) {
    diagnostics.report(codes::film::unwinnable_hyper, hyper.clicks_span,
                       "this hyper wants {} in {:.2f} s, which is more than the {} a second that a viewer can manage; "
                       "ask for fewer, or give it at least {} frames",
                       counted(hyper.clicks, "click"), seconds, most_clicks_a_second,
                       std::ceil(hyper.clicks * fps / most_clicks_a_second));
  }
}

void check_loop(const Record& loop, Diagnostics& diagnostics) {
  const std::vector<Track>& tracks = loop.data.tracks;
  if (tracks.size() > tracks_of_a_loop) {
    diagnostics.report(codes::film::unused_track, tracks[tracks_of_a_loop].span,
                       "this track never plays: a loop has one for choice A and one for B, and none for its default");
  } else if (tracks.size() == 1 && !tracks.front().from) {
    diagnostics.report(codes::film::missing_track, tracks.front().span,
                       "{} has this track for choice A but none for B, which says and scores nothing; add a second "
                       "`TRACK`",
                       describe(loop.kind, loop.tag.name));
  }
}

/// Reports the lines that this kind of component cannot have.
void check_kind(const Record& record, Diagnostics& diagnostics) {
  const auto refuse = [&](Span place, std::string_view rule) {
    diagnostics.report(codes::film::wrong_kind, place, "only {}, and `{}` is a {}", rule, excerpt(record.tag.name),
                       info(record.kind).noun);
  };
  const Data& data = record.data;
  if (!data.choices.empty() && record.kind != Kind::loop) refuse(data.choices.front().span, "a loop has `CHOICES`");
  if (info(record.kind).is_film()) return;
  if (!data.tracks.empty()) refuse(data.tracks.front().span, "a film has tracks");
  if (data.clip) refuse(data.clip->name.span, "a film has a `VIDEO`");
  if (data.ending) refuse(data.ending->span, "a film can be an `ENDING`");
}

}  // namespace

void check_tracks(Records& records, MediaFinder& media, Context& context) {
  Diagnostics& diagnostics = context.diagnostics;
  for (Record& record : records.all) {
    if (record.has_kind && !record.is_damaged) check_kind(record, diagnostics);
    const bool has_sound_frames = !record.is_damaged && !record.has_wrong_frames;
    if (record.data.hyper && has_sound_frames) check_hyper(*record.data.hyper, fps_in(context.settings), diagnostics);
    if (record.kind == Kind::loop && !record.is_damaged) check_loop(record, diagnostics);
    if (record.data.clip) record.data.clip->path = media.find_clip(record.data.clip->name);
    for (Track& track : record.data.tracks) {
      if (has_sound_frames) check_overlaps(track, diagnostics);
      if (track.from && record.kind == Kind::loop) {
        diagnostics.report(codes::film::track_from, track.from->span,
                           "a loop's tracks are for choices A and B, and not for its ways in");
      }
      for (Segment& segment : track.segments) {
        segment.voice_path = media.find_voice(segment.voice);
        if (is_ascii(plain_subtitle(segment.subtitle.value))) continue;
        diagnostics.report(codes::film::non_ascii_subtitle, segment.subtitle.span,
                           "this subtitle is not ASCII, and will be stored as UTF-8");
      }
    }
  }
}

}  // namespace gfc::film
