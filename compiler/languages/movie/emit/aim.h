#pragma once

#include <array>
#include <optional>
#include <vector>

#include <gfc/movie_player.h>

namespace gfc::movie {

/// x, y, z and w.
using Quaternion = std::array<double, 4>;

/// Turns a camera to its look point, frame by frame, with no roll. At rest, it looks along −z with y up.
///
/// Where the point is straight above or below, it keeps its heading, and where the point is the camera's own place, its
/// pitch too. Frames before the first that has an angle take that one.
class Aim {
 public:
  void add_frame(const runtime::movie::Vector& location, const runtime::movie::Vector& look);
  /// One for each frame. Each has the sign that is nearer to the one before, so that blending takes the short way.
  std::vector<Quaternion> rotations() const;

 private:
  /// In radians.
  std::vector<std::optional<double>> headings_, pitches_;
};

}  // namespace gfc::movie
