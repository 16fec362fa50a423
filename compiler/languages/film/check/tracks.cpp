#include <algorithm>

#include "languages/film/check/passes.h"
#include "languages/film/check/voices.h"
#include "languages/film/codes.h"
#include "support/text.h"

namespace gfc::film {
namespace {

constexpr std::size_t tracks_of_a_loop = 2;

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

void check_hyper(const Hyper& hyper, Diagnostics& diagnostics) {
  const std::size_t frames = std::size_t{hyper.frames.last} - hyper.frames.first + 1;
  if (hyper.clicks <= frames) return;
  diagnostics.report(codes::film::unwinnable_hyper, hyper.clicks_span,
                     "this hyper cannot be won: it wants {} clicks within {}", hyper.clicks, counted(frames, "frame"));
}

}  // namespace

void check_tracks(Records& records, Context& context) {
  Diagnostics& diagnostics = context.diagnostics;
  VoiceFinder voices(context);
  for (Record& record : records.all) {
    if (!record.data.tracks.empty() && record.has_kind && !info(record.kind).is_film() && !record.is_damaged) {
      diagnostics.report(codes::film::wrong_kind, record.data.tracks.front().span,
                         "only a film has tracks, and `{}` is a {}", excerpt(record.tag.name), info(record.kind).noun);
    }
    const bool has_sound_frames = !record.is_damaged && !record.has_wrong_frames;
    if (record.data.hyper && has_sound_frames) check_hyper(*record.data.hyper, diagnostics);
    if (record.kind == Kind::loop && !record.is_damaged && record.data.tracks.size() > tracks_of_a_loop) {
      diagnostics.report(codes::film::unused_track, record.data.tracks[tracks_of_a_loop].span,
                         "this track never plays: a loop has one for choice A and one for B, and none for its default");
    }
    for (Track& track : record.data.tracks) {
      if (has_sound_frames) check_overlaps(track, diagnostics);
      if (track.from && record.kind == Kind::loop) {
        diagnostics.report(codes::film::track_from, track.from->span,
                           "a loop's tracks are for choices A and B, and not for its ways in");
      }
      for (Segment& segment : track.segments) {
        segment.voice_path = voices.find(segment.voice);
        if (is_ascii(plain_subtitle(segment.subtitle.value))) continue;
        diagnostics.report(codes::film::non_ascii_subtitle, segment.subtitle.span,
                           "this subtitle is not ASCII, and will be stored as UTF-8");
      }
    }
  }
}

std::string plain_subtitle(std::string_view subtitle) {
  if (is_ascii(subtitle)) return std::string(subtitle);
  std::string plain;
  while (!subtitle.empty()) {
    const auto [c, size] = first_code_point(subtitle);
    subtitle.remove_prefix(size);
    if (c == U'…') {
      plain += "...";
    } else if (c >= U'‐' && c <= U'―') {
      plain += '-';
    } else if (c >= U'‘' && c <= U'‟') {
      plain += c < U'“' ? '\'' : '"';
    } else {
      append_code_point(plain, is_unusual_space(c) ? ' ' : c);
    }
  }
  return plain;
}

}  // namespace gfc::film
