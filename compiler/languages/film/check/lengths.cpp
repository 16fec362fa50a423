#include <cmath>
#include <thread>

#include "core/media.h"
#include "core/media_probe.h"
#include "languages/film/check/passes.h"
#include "languages/film/codes.h"
#include "languages/film/texts.h"
#include "support/failure.h"
#include "support/text.h"
#include "support/threads.h"

namespace gfc::film {
namespace {

/// A compressed sound is padded with up to this much silence.
constexpr double padding_seconds = 0.2;
/// No clip or compressed sound is smaller than its headers.
constexpr std::size_t least_bytes_probed = 64;
constexpr std::size_t files_per_probe = 64;

struct Length {
  std::optional<double> seconds;
  /// By how much it may be too long.
  double tolerance = 1e-6;
};
using Lengths = std::map<Path, Length>;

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
    for_each_written_segment(component, [&](const Segment& segment) {
      for (const auto& [language, path] : voices_of(segment, film)) lengths[path];
    });
  }
  std::vector<Path> compressed, unknown;
  for (auto& [path, length] : lengths) {
    try {
      length.seconds = media::length_in_header(path, context.files);
      if (length.seconds || context.files.first_bytes(path, least_bytes_probed).size() < least_bytes_probed) continue;
    } catch (const Failure&) {
      continue;  // Its flaw has been reported.
    }
    compressed.push_back(path);
    if (!media::has_been_probed(path)) unknown.push_back(path);
  }
  if (!unknown.empty() && context.puts_off_slow_work()) return {};
  const std::size_t batches = (unknown.size() + files_per_probe - 1) / files_per_probe;
  for_each_index(batches, batches < 2 ? 1 : std::thread::hardware_concurrency(), [&](std::size_t batch) {
    const std::span rest = std::span(unknown).subspan(batch * files_per_probe);
    if (!context.cancellation.stop_requested())
      media::probe_lengths(rest.first(std::min(files_per_probe, rest.size())));
  });
  for (const Path& path : compressed) lengths[path] = {media::probed_length(path), padding_seconds};
  return lengths;
}

}  // namespace

void check_lengths(const Film& film, Context& context) {
  Lengths lengths = measure(film, context);
  if (lengths.empty()) return;
  for (const Component& component : film.components) {
    const std::optional<Clip>& clip = component.data.clip;
    const auto check_within_clip = [&](Frames frames, Span span, std::string_view noun) {
      const std::optional<double> seconds = clip && clip->path ? lengths[*clip->path].seconds : std::nullopt;
      if (!seconds || frames.last <= std::round(*seconds * film.fps)) return;
      context.diagnostics.report(codes::film::clip_too_short, span,
                                 "this {} lasts until frame {}, but the clip `{}` has only {} frames ({:.2f} s at {} a "
                                 "second)",
                                 noun, frames.last, excerpt(clip->name.value), std::round(*seconds * film.fps),
                                 *seconds, film.fps);
    };
    if (const auto& hyper = component.data.hyper) check_within_clip(hyper->frames, hyper->frames_span, "hyper");
    for_each_written_segment(component, [&](const Segment& segment) {
      check_within_clip(segment.frames, segment.span, "segment");
      const double room = seconds_of(segment.frames, film.fps);
      for (const auto& [language, path] : voices_of(segment, film)) {
        const auto [seconds, tolerance] = lengths[path];
        if (!seconds || *seconds <= room + tolerance) continue;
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
