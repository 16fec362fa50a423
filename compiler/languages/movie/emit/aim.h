#pragma once

#include <array>
#include <optional>
#include <vector>

#include <gfc/movie_player.h>

namespace gfc::movie {

/// x, y, z and w.
using Quaternion = std::array<double, 4>;

/// In radians, for a camera that at rest looks along −z with y up.
struct Angles {
  /// Absent where the look point is straight above or below.
  std::optional<double> heading;
  /// Absent where the look point is the camera's own place.
  std::optional<double> pitch;
};

/// How a camera must turn, with no roll, to face its look point. The glTF writer and the preview page both use it.
Angles angles_towards(const runtime::movie::Vector& location, const runtime::movie::Vector& look);

/// Turns a camera to its look point, frame by frame. A frame keeps from the one before any angle that its look point
/// leaves open. Frames before the first that has an angle take that one.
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
