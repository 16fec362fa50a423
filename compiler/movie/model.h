#pragma once

#include <string>
#include <vector>

#include <gfc/movie_player.h>

#include "base/source.h"
#include "movie/vocabulary.h"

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

struct Stream {
  std::string id;
  std::string name;
  Type type = Type::number;
  Interpolator interpolator = Interpolator::constant;
  std::vector<runtime::movie::Watcher> watchers;
  /// By time, and then in written order.
  std::vector<Key> keys;
};

struct Movie {
  double fps;
  double length;
  std::vector<Stream> streams;
};

}  // namespace gfc::movie
