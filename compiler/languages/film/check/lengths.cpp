#include <cmath>
#include <thread>

#include "core/media.h"
#include "languages/film/check/passes.h"
#include "languages/film/codes.h"
#include "languages/film/texts.h"
#include "support/text.h"
#include "support/threads.h"

namespace gfc::film {
namespace {

/// An MP3 or an AAC file is padded by up to about this much silence.
constexpr double padding_seconds = 0.06;

using Lengths = std::map<Path, std::optional<double>>;

void for_each_segment(const Component& component, const auto& visit) {
  for_each_written_track(component, [&](std::size_t /*index*/, const Track& track) {
    for (const Segment& segment : track.segments) visit(segment);
  });
}

/// The voice in each language, after that language's code, which is empty for the original.
std::vector<std::pair<std::string, Path>> voices_of(const Segment& segment, const Film& film) {
  if (!segment.voice_path) return {};
  std::vector<std::pair<std::string, Path>> voices{{"", *segment.voice_path}};
  for (const Translation& translation : film.translations) {
    if (const auto dubbed = translation.voices.find(*segment.voice_path); dubbed != translation.voices.end())
      voices.emplace_back(translation.language, dubbed->second);
  }
  return voices;
}

Lengths measure(const Film& film, Context& context) {
  Lengths lengths;
  for (const Component& component : film.components) {
    const Data& data = component.data;
    if (data.clip && data.clip->path && (data.hyper || !data.tracks.empty())) lengths[*data.clip->path];
    for_each_segment(component, [&](const Segment& segment) {
      for (const auto& [language, path] : voices_of(segment, film)) lengths[path];
    });
  }
  std::vector<Lengths::value_type*> slow;
  for (auto& entry : lengths) {
    const media::Length length = media::length_at_hand(entry.first, context.files);
    entry.second = length.seconds;
    if (length.needs_probe) slow.push_back(&entry);
  }
  if (slow.empty() || context.puts_off_slow_work()) return lengths;
  for_each_index(slow.size(), std::thread::hardware_concurrency(), [&](std::size_t index) {
    if (!context.cancellation.stop_requested()) slow[index]->second = media::probe_length(slow[index]->first);
  });
  return lengths;
}

}  // namespace

void check_lengths(const Film& film, Context& context) {
  Lengths lengths = measure(film, context);
  if (lengths.empty()) return;
  for (const Component& component : film.components) {
    const std::optional<Clip>& clip = component.data.clip;
    const auto check_within_clip = [&](Frames frames, Span span, std::string_view noun) {
      const std::optional<double> seconds = clip && clip->path ? lengths[*clip->path] : std::nullopt;
      if (!seconds || frames.last <= std::round(*seconds * film.fps)) return;
      context.diagnostics.report(codes::film::clip_too_short, span,
                                 "this {} lasts until frame {}, but the clip `{}` has only {} frames ({:.2f} s at {} a "
                                 "second)",
                                 noun, frames.last, excerpt(clip->name.value), std::round(*seconds * film.fps), *seconds,
                                 film.fps);
    };
    if (const auto& hyper = component.data.hyper) check_within_clip(hyper->frames, hyper->frames_span, "hyper");
    for_each_segment(component, [&](const Segment& segment) {
      check_within_clip(segment.frames, segment.span, "segment");
      const double room = seconds_of(segment.frames, film.fps);
      for (const auto& [language, path] : voices_of(segment, film)) {
        const std::optional<double> seconds = lengths[path];
        if (!seconds || *seconds <= room + padding_seconds) continue;
        context.diagnostics.report(
            codes::film::voice_too_long, segment.voice.span,
            "the voice `{}`{} lasts {:.2f} s, but its segment only {:.2f} s; end the segment at frame {} or later",
            excerpt(segment.voice.value), language.empty() ? "" : formatted(" in `{}`", language), *seconds, room,
            segment.frames.first + std::ceil(*seconds * film.fps) - 1);
      }
    });
  }
}

}  // namespace gfc::film
