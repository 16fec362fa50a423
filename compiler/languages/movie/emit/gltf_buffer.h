#pragma once

#include <limits>
#include <span>

#include "support/json.h"

namespace gfc::movie {

inline constexpr double largest_float = std::numeric_limits<float>::max();

/// The nearest 32-bit float that is finite.
float narrowed(double number);

/// The one buffer of a glTF file, with a view and an accessor for each run of floats in it.
class GltfBuffer {
 public:
  /// Adds elements of `width` floats each, and gives their accessor's index.
  std::size_t add(std::span<const float> floats, std::size_t width);
  /// The whole file: `document`, and the members that describe this buffer.
  std::string file_with(Json document) const;

 private:
  std::string bytes_;
  Json views_;
  Json accessors_;
};

}  // namespace gfc::movie
