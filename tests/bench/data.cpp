// The benchmarks of playing movies.

#include "data.h"

#include <cmath>
#include <cstdio>
#include <random>

#include <gfc/movie_player.h>

#include "core/binaries.h"
#include "measure.h"
#include "support/analysed.h"

namespace gfc::bench {
namespace {

using runtime::movie::Movie;
using runtime::movie::Player;
using runtime::movie::Vector;

constexpr std::uint32_t few_keys = 1'000;
constexpr std::uint32_t frames_per_key = 4;

/// Key n lies at time n, with n's last digit as its x.
Movie movie_of(std::uint32_t keys) {
  std::string text =
      formatted("fps {} stream v {{ type vector interpolator TCB watcher CameraLocation }}\n", frames_per_key);
  for (std::uint32_t key = 0; key < keys; ++key)
    text += formatted("time {} {{ v ({},{},0) }}\n", key, key % 10, key % 7);
  return load_binary<Movie>("m.keys", test::Analysed("m.movie", text).output(".keys"));
}

struct Camera final : runtime::movie::Watchers {
  double x = 0;

  void camera_location(std::uint32_t /*camera*/, const Vector& location) override { x = location[0]; }
};

/// Plays `count` frames, whose numbers `next` gives, and throws unless the camera is right on every key.
template <typename Next>
std::function<void()> playing(const Movie& movie, std::uint32_t count, Next next) {
  return [&movie, count, next]() mutable {
    Player player(movie);
    Camera camera;
    const std::uint32_t frames = movie.frame_count();
    for (std::uint32_t played = 0, frame = 0; played < count; ++played, frame = next(frame, frames)) {
      player.go_to_frame(frame);
      player.call(camera);
      if (frame % frames_per_key == 0 && camera.x != frame / frames_per_key % 10)
        throw std::runtime_error("a frame is wrong");
    }
  };
}

}  // namespace

void bench_movies(std::uint32_t keys, std::uint32_t rounds) {
  const Movie many = movie_of(keys), few = movie_of(few_keys);
  std::puts(formatted("a frame of a camera's TCB path of {} keys, against one of {}", keys, few_keys).c_str());
  const auto measure = [&](std::string_view work, std::uint32_t count, const auto& next) {
    compare(work, rounds, playing(many, count, next), playing(few, count, next), 1e9 / count, "ns");
  };
  measure("playing forward", many.frame_count(),
          [](std::uint32_t frame, std::uint32_t frames) { return frame + 1 < frames ? frame + 1 : 0; });
  measure("seeking at random", keys / 10, [random = std::mt19937(1)](std::uint32_t, std::uint32_t frames) mutable {
    return static_cast<std::uint32_t>(random() % frames);
  });
}

}  // namespace gfc::bench
