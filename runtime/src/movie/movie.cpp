#include <algorithm>
#include <cmath>

#include <gfc/movie.h>
#include <gfc/versioned_file.h>

namespace gfc::runtime::movie {
namespace {

/// A few units in the last place: enough for `frame / fps` to meet a time that is written as the same decimal.
constexpr double rounding = 1e-15;

template <typename Enum>
Enum read_enum(AtomReader& in, Enum last) {
  const auto value = static_cast<Enum>(in.u16());
  if (value > last) in.fail();
  return value;
}

double read_finite(AtomReader& in) {
  const double value = in.f64();
  if (!std::isfinite(value)) in.fail();
  return value;
}

Stream read_stream(AtomReader in) {
  Stream stream{std::string(in.text()), std::string(in.text()), read_enum(in, Type::vector),
                read_enum(in, Interpolator::command)};
  stream.watchers.resize(in.count(sizeof(Watcher)));
  for (Watcher& watcher : stream.watchers) {
    watcher.type = read_enum(in, WatcherType::camera_fov);
    in.u16();
    watcher.camera = in.u32();
  }
  while (!in.at_end()) {
    const double time = read_finite(in);
    if (!stream.times.empty() && time <= stream.times.back()) in.fail();
    stream.times.push_back(time);
    if (stream.type == Type::string) stream.texts.emplace_back(in.text());
    for (std::size_t i = 0; i < dimensions(stream.type) * order(stream.interpolator); ++i) {
      stream.coefficients.push_back(read_finite(in));
    }
  }
  return stream;
}

Movie read_movie(AtomReader& in) {
  in.checksum();
  Movie movie{read_finite(in), read_finite(in)};
  if (movie.fps <= 0 || movie.length < 0 || movie.length * movie.fps > most_frames) in.fail();
  while (in.next_is(stream_tag)) movie.streams.push_back(read_stream(in.open(stream_tag)));
  for (AtomReader commands = in.open(commands_tag); !commands.at_end();) {
    movie.commands.push_back({read_finite(commands), commands.u32(), std::string(commands.text())});
    if (movie.commands.back().stream >= movie.streams.size()) commands.fail();
  }
  if (!std::ranges::is_sorted(movie.commands, {}, &Command::time)) in.fail();
  return movie;
}

}  // namespace

bool has_reached(double time, double moment) { return moment <= time + std::abs(time) * rounding; }

std::uint32_t Movie::frame_count() const {
  const auto nearest = static_cast<std::uint32_t>(std::llround(length * fps));
  return has_reached(length, time_of(nearest)) ? nearest + 1 : nearest;
}

std::optional<Movie> Movie::load(Bytes bytes, std::string& error) {
  return load_versioned(bytes, file_tag, format_version, read_movie, error);
}

}  // namespace gfc::runtime::movie
