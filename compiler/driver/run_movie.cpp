#include <algorithm>

#include <gfc/movie_player.h>

#include "base/failure.h"
#include "driver/json_output.h"
#include "driver/runners.h"

namespace gfc::driver {
namespace {

using runtime::movie::Movie;
using runtime::movie::Player;
using runtime::movie::Sample;
using runtime::movie::Vector;

Json frame_json(const Movie& movie, const Player& player) {
  Json::object_t values;
  values.reserve(movie.streams.size());
  for (std::size_t i = 0; i < movie.streams.size(); ++i) {
    const auto add = [&]<typename Value>(const Value& value) {
      if constexpr (!std::is_same_v<Value, std::monostate>) values.emplace_back(movie.streams[i].id, value);
    };
    std::visit(add, player.sample(i));
  }
  Json commands = Json::array();
  for (const auto& command : player.commands())
    commands.push_back({{"stream", movie.streams[command.stream].id}, {"text", command.text}});
  return {{"time", player.time()}, {"values", std::move(values)}, {"commands", std::move(commands)}};
}

std::string frame_text(const Movie& movie, const Player& player) {
  std::string text = formatted("{:8.3f}", player.time());
  for (std::size_t i = 0; i < movie.streams.size(); ++i) {
    const Sample sample = player.sample(i);
    const std::string& id = movie.streams[i].id;
    if (const auto* number = std::get_if<double>(&sample)) text += formatted("  {} {:.6g}", id, *number);
    if (const auto* v = std::get_if<Vector>(&sample))
      text += formatted("  {} ({:.6g}, {:.6g}, {:.6g})", id, (*v)[0], (*v)[1], (*v)[2]);
    if (const auto* string = std::get_if<std::string_view>(&sample))
      text += formatted("  {} {}", id, quote(*string, "nt"));
  }
  for (const auto& command : player.commands())
    text += formatted("  {} fires {}", movie.streams[command.stream].id, quote(command.text, "nt"));
  return printable(text) + '\n';
}

}  // namespace

Status run_movie(const Analysis& analysis, Files& files, const RunOptions& options) {
  if (options.at && !std::isfinite(*options.at)) throw Failure("--at takes a number of seconds");
  // It is played from the bytes that `gfc build` writes, as a game would play it.
  const std::string keys = analysis.emit(files).front().bytes;
  std::string error;
  const std::optional<Movie> movie = Movie::load(runtime::as_bytes(keys), error);
  if (!movie) throw Failure("cannot load the compiled movie: " + error);

  Player player(*movie);
  JsonArrayPrinter frames;
  if (options.as_json()) print(formatted("{{\"fps\": {}, \"length\": {},\n \"frames\": ", movie->fps, movie->length));
  for (std::uint32_t frame = 0; frame < (options.at ? 1 : movie->frame_count()); ++frame) {
    options.at ? player.go_to_time(*options.at) : player.go_to_frame(frame);
    options.as_json() ? frames.add(frame_json(*movie, player)) : print(frame_text(*movie, player));
  }
  if (options.as_json()) {
    frames.finish();
    print("}\n");
  }
  return Status::done;
}

}  // namespace gfc::driver
