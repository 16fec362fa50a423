#pragma once

#include "languages/scene/model.h"

namespace gfc::scene {

struct Reading {
  /// Absent where the text cannot be a value of the type.
  std::optional<Value> value;
  /// How a malformed value that the engines tolerate should have been written.
  std::optional<std::string> repair;

  bool is_clean() const { return value && !repair; }
};

/// Reads a value as the game's engines do. Not for flags or names, which have no text of their own.
Reading read_value(std::string_view text, const KeySchema& key);

/// "three numbers in braces".
std::string describe_type(const KeySchema& key);

/// How many numbers a vector of this type has. There is no end to those of any other type.
std::size_t length_of(Type vector);

}  // namespace gfc::scene
