#include "languages/movie/check/curves.h"

#include <cmath>

namespace gfc::movie {
namespace {

enum class Side { in, out };

struct Chord {
  double rise;
  double seconds;
};

/// The chord that ends at `key`, unless a curve starts there.
std::optional<Chord> chord_into(const std::vector<Key>& keys, std::size_t key, std::size_t axis) {
  if (key == 0 || key == keys.size() || keys[key].is_cut) return std::nullopt;
  return Chord{keys[key].numbers[axis] - keys[key - 1].numbers[axis], keys[key].time - keys[key - 1].time};
}

/// Kochanek and Bartels's tangent, with their correction for uneven spacing, as a change per second.
double velocity(const std::vector<Key>& keys, std::size_t key, std::size_t axis, Side side) {
  const auto into = chord_into(keys, key, axis), onward = chord_into(keys, key + 1, axis);
  const Chord before = into ? *into : *onward;
  const Chord after = onward ? *onward : *into;
  const auto [tension, continuity, bias] = side == Side::in ? keys[key].sides.in : keys[key].sides.out;
  const double lean = side == Side::in ? -continuity : continuity;
  return (1 - tension) * ((1 + lean) * (1 + bias) * before.rise + (1 - lean) * (1 - bias) * after.rise) /
         (before.seconds + after.seconds);
}

}  // namespace

Cubic segment(const Stream& stream, std::size_t key, std::size_t axis) {
  const double start = stream.keys[key].numbers[axis];
  const auto chord = chord_into(stream.keys, key + 1, axis);
  if (!chord || stream.interpolator == Interpolator::constant) return {start};
  if (stream.interpolator == Interpolator::linear) return {start, chord->rise};
  const double leaving = velocity(stream.keys, key, axis, Side::out) * chord->seconds;
  const double arriving = velocity(stream.keys, key + 1, axis, Side::in) * chord->seconds;
  return {start, leaving, 3 * chord->rise - 2 * leaving - arriving, leaving + arriving - 2 * chord->rise};
}

std::vector<double> turning_values(const Stream& stream, std::size_t key, std::size_t axis) {
  const auto [constant, linear, square, cube] = segment(stream, key, axis);
  // The roots of the derivative, in the form that also holds where its square term is zero.
  const double pivot = -(square + std::copysign(std::sqrt(square * square - 3 * cube * linear), square));
  std::vector<double> values;
  for (const double at : {pivot / (3 * cube), linear / pivot}) {
    if (at > 0 && at < 1) values.push_back(constant + at * (linear + at * (square + at * cube)));
  }
  return values;
}

bool is_computable(const Stream& stream, std::size_t key) {
  if (const auto chord = chord_into(stream.keys, key + 1, 0); chord && !std::isfinite(chord->seconds)) return false;
  for (std::size_t axis = 0; axis < runtime::movie::dimensions(stream.type); ++axis) {
    double bound = 0;
    for (const double term : segment(stream, key, axis)) bound += std::abs(term);
    if (!std::isfinite(bound)) return false;
  }
  return true;
}

}  // namespace gfc::movie
