#include "languages/movie/emit/aim.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gfc::movie {
namespace {

/// Two curves that should meet can miss by this share of their size.
constexpr double rounding = 1e-12;

double first_known(const std::vector<std::optional<double>>& angles) {
  const auto found = std::ranges::find_if(angles, [](const auto& angle) { return angle.has_value(); });
  return found == angles.end() ? 0 : **found;
}

}  // namespace

Angles angles_towards(const runtime::movie::Vector& location, const runtime::movie::Vector& look) {
  runtime::movie::Vector way{};
  double noise = 0;
  for (std::size_t axis = 0; axis < way.size(); ++axis) {
    // In quarters, which cannot overflow.
    way[axis] = look[axis] / 4 - location[axis] / 4;
    noise = std::max(noise, rounding * std::abs(location[axis]));
  }
  const double level = std::hypot(way[0], way[2]);
  Angles angles;
  if (level > noise) angles.heading = std::atan2(-way[0], -way[2]);
  if (level > noise || std::abs(way[1]) > noise) angles.pitch = std::atan2(way[1], level);
  return angles;
}

void Aim::add_frame(const runtime::movie::Vector& location, const runtime::movie::Vector& look) {
  const auto [heading, pitch] = angles_towards(location, look);
  headings_.push_back(heading);
  pitches_.push_back(pitch);
}

std::vector<Quaternion> Aim::rotations() const {
  std::vector<Quaternion> rotations;
  rotations.reserve(headings_.size());
  double heading = first_known(headings_), pitch = first_known(pitches_);
  Quaternion before{0, 0, 0, 1};
  for (std::size_t frame = 0; frame < headings_.size(); ++frame) {
    heading = headings_[frame].value_or(heading);
    pitch = pitches_[frame].value_or(pitch);
    const double sin_heading = std::sin(heading / 2), cos_heading = std::cos(heading / 2);
    const double sin_pitch = std::sin(pitch / 2), cos_pitch = std::cos(pitch / 2);
    Quaternion rotation{cos_heading * sin_pitch, sin_heading * cos_pitch, -sin_heading * sin_pitch,
                        cos_heading * cos_pitch};
    if (std::inner_product(rotation.begin(), rotation.end(), before.begin(), 0.0) < 0) {
      for (double& part : rotation) part = -part;
    }
    before = rotations.emplace_back(rotation);
  }
  return rotations;
}

}  // namespace gfc::movie
