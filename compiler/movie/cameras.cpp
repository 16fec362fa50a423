#include "movie/cameras.h"

#include <algorithm>

#include "base/text.h"
#include "movie/codes.h"

namespace gfc::movie {
namespace {

void check_fov(const Stream& stream, Diagnostics& diagnostics) {
  for (const Key& key : stream.keys) {
    if (key.numbers[0] > 0 && key.numbers[0] < widest_fov) continue;
    diagnostics.report(codes::movie::fov_range, key.span, "a field of view lies between 0 and {} degrees", widest_fov);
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
