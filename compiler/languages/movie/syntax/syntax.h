#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gfc/movie_player.h>

#include "core/abandoned.h"

/// A movie as it is written.
namespace gfc::movie::syntax {

struct Value {
  runtime::movie::Type type;
  /// A single number is the first. A string is read from the span when it is needed.
  runtime::movie::Vector numbers{};
  Span span;
};

struct Parameter {
  Span name;
  Value value;
};

/// One line of a stream's block.
struct Setting {
  enum class Kind { name, type, interpolator, watcher } kind;
  Span keyword;
  Span word;
  std::vector<Parameter> parameters;
};

struct Stream {
  Span id;
  std::vector<Setting> settings;
  /// Part of it had a mistake, so what it lacks is no news.
  bool is_damaged = false;
};

struct Key {
  double time;
  Span stream;
  Value value;
  std::vector<Parameter> parameters;
  /// A mistake follows its value at once.
  bool is_cut_short = false;
};

struct Movie {
  Span start;
  /// `length` and `fps`.
  std::vector<Parameter> options;
  std::vector<Stream> streams;
  /// From each `time` through its number.
  std::vector<Span> times;
  /// In written order.
  std::vector<Key> keys;
  Abandoned abandoned;
};

}  // namespace gfc::movie::syntax
