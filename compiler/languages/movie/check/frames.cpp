#include <algorithm>

#include "languages/movie/check/parameters.h"
#include "languages/movie/check/passes.h"
#include "languages/movie/codes.h"
#include "support/text.h"

namespace gfc::movie {
namespace {

constexpr double default_fps = 25;
constexpr std::size_t most_late_keys_shown = 10;

/// `length_option` is the written length, if there is one.
void check_end(const Stream& stream, const Movie& movie, std::optional<Span> length_option, Diagnostics& diagnostics) {
  const runtime::movie::Movie frames = movie.frames();
  const double last_frame = frames.time_of(frames.frame_count() - 1);
  // Every key of a Constant stream is a command too, if that is how it is watched.
  const bool has_commands = stream.interpolator == Interpolator::command ||
                            std::ranges::count(stream.watchers, WatcherType::command, &Watcher::type) != 0;
  std::size_t late = 0;
  for (const Key& key : stream.keys) {
    if (key.time > movie.length) {
      Diagnostic& diagnostic =
          diagnostics.report(codes::movie::key_past_end, key.span, "this key is at time {}, but the movie ends at {}",
                             key.time, movie.length);
      const auto later = static_cast<std::size_t>(&stream.keys.back() - &key);
      if (++late < most_late_keys_shown || later == 0) continue;
      diagnostic.message += formatted("; the stream has {} after it", counted(later, "key"));
      return;
    }
    if (has_commands && !runtime::movie::has_reached(last_frame, key.time)) {
      const double longer = frames.time_of(frames.frame_count());
      diagnostics
          .report(codes::movie::key_past_end, key.span,
                  "this command never fires: it is at time {}, and the last frame is at {}", key.time, last_frame)
          .guess(formatted("add a frame, with `length {}`", longer),
                 length_option.value_or(key.span.file->whole().at_start()),
                 length_option ? formatted("{}", longer) : formatted("length {}\n", longer));
    }
  }
}

}  // namespace

std::optional<Span> settle_frames(const syntax::Movie& written, Movie& movie, Diagnostics& diagnostics) {
  movie.fps = default_fps;
  std::optional<Span> last_key, length_option, fps_option;
  for (const syntax::Key& key : written.keys) {
    if (key.time > movie.length) last_key = key.stream;
    movie.length = std::max(movie.length, key.time);
  }
  std::vector<Span> seen;
  for (const auto& [name, value] : written.options) {
    if (!is_first_mention(name, seen, diagnostics)) continue;
    const bool is_fps = name.text() == "fps";
    const double number = value.numbers[0];
    if (is_fps ? number <= 0 : number < 0) {
      diagnostics.report(codes::movie::out_of_range, value.span, "{}",
                         is_fps ? "`fps` must be above 0" : "`length` cannot be negative");
      return std::nullopt;
    }
    (is_fps ? movie.fps : movie.length) = number;
    (is_fps ? fps_option : length_option) = value.span;
  }
  const Span of_length = length_option.value_or(last_key.value_or(written.start));
  const Span place = fps_option && movie.fps > movie.length ? *fps_option : of_length;
  if (movie.length * movie.fps > runtime::movie::most_frames) {
    diagnostics.report(codes::movie::out_of_range, place,
                       "{} seconds at {} frames a second is more than the limit of {:.0f} frames", movie.length,
                       movie.fps, runtime::movie::most_frames);
    return std::nullopt;
  }
  for (const Stream& stream : movie.streams) check_end(stream, movie, length_option, diagnostics);
  return place;
}

}  // namespace gfc::movie
