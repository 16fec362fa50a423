#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <gfc/movie_player.h>

#include "core/source.h"
#include "languages/movie/vocabulary.h"

/// A movie's typed form.
namespace gfc::movie {

using runtime::movie::Vector;

/// The shape of a TCB curve on one side of a key.
struct Shape {
  double tension = 0;
  double continuity = 0;
  double bias = 0;
};

struct Sides {
  Shape in;
  Shape out;
};

struct Key {
  double time;
  /// A double is the first of the numbers.
  Vector numbers;
  std::string text;
  /// With the stream's parameters filled in.
  Sides sides;
  /// It is reached by a jump.
  bool is_cut;
  Span span;
};

struct Watcher : runtime::movie::Watcher {
  Span span;
};

struct Stream {
  std::string id;
  std::string name;
  /// Of the id, where it is declared.
  Span span;
  Type type = Type::number;
  Interpolator interpolator = Interpolator::constant;
  std::vector<Watcher> watchers;
  /// By time, and then in written order.
  std::vector<Key> keys;
};

/// The streams that drive a camera, as indices.
struct Camera {
  std::optional<std::size_t> location;
  std::optional<std::size_t> look;
  std::optional<std::size_t> fov;
};

struct Movie {
  double fps;
  double length;
  std::vector<Stream> streams;
  /// By number.
  std::map<std::uint32_t, Camera> cameras;

  /// A compiled movie with no streams, which knows where the frames lie.
  runtime::movie::Movie frames() const { return {fps, length}; }
};

}  // namespace gfc::movie
