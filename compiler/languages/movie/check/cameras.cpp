#include <algorithm>

#include "languages/movie/check/curves.h"
#include "languages/movie/check/passes.h"
#include "languages/movie/codes.h"
#include "support/text.h"

namespace gfc::movie {
namespace {

void check_fov(const Stream& stream, Diagnostics& diagnostics) {
  const auto is_impossible = [](double degrees) { return degrees <= 0 || degrees >= widest_fov; };
  const std::string rule = formatted("a field of view lies between 0 and {} degrees", widest_fov);
  const std::size_t reported = diagnostics.count();
  for (const Key& key : stream.keys) {
    if (is_impossible(key.numbers[0])) diagnostics.report(codes::movie::fov_range, key.span, "{}", rule);
  }
  for (std::size_t key = 0; key < stream.keys.size() && diagnostics.count() == reported; ++key) {
    const std::vector<double> extremes = turning_values(stream, key, 0);
    const auto extreme = std::ranges::find_if(extremes, is_impossible);
    if (extreme == extremes.end()) continue;
    diagnostics.report(codes::movie::fov_range, stream.keys[key].span,
                       "{}, and the curve after this key swings to {:.4g}; more `tension` would hold it in", rule,
                       *extreme);
  }
}

}  // namespace

void find_cameras(Movie& movie, Diagnostics& diagnostics) {
  std::map<const std::optional<std::size_t>*, Span> places;
  for (std::size_t i = 0; i < movie.streams.size(); ++i) {
    const Stream& stream = movie.streams[i];
    if (std::ranges::count(stream.watchers, WatcherType::camera_fov, &Watcher::type) != 0)
      check_fov(stream, diagnostics);
    for (const Watcher& watcher : stream.watchers) {
      if (!has_camera(watcher.type)) continue;
      Camera& camera = movie.cameras[watcher.camera];
      if (stream.keys.empty()) continue;
      std::optional<std::size_t>& driver = watcher.type == WatcherType::camera_location ? camera.location
                                           : watcher.type == WatcherType::camera_look   ? camera.look
                                                                                        : camera.fov;
      if (driver && driver != i) {
        diagnostics
            .report(codes::movie::camera_clash, watcher.span,
                    "camera {} already has a {} in the stream `{}`, which this one overrides on every frame",
                    watcher.camera, name_of(watcher.type), excerpt(movie.streams[*driver].id))
            .relate(places[&driver], "the other watcher is here");
      }
      driver = i;
      places[&driver] = watcher.span;
    }
  }
}

}  // namespace gfc::movie
