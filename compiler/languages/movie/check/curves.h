#pragma once

#include "languages/movie/model.h"

namespace gfc::movie {

/// A polynomial in the fraction of a segment that has passed, constant term first.
using Cubic = std::array<double, 4>;

/// One axis of the curve from a key to the next. Only its first `order(stream.interpolator)` terms can be non-zero.
Cubic segment(const Stream& stream, std::size_t key, std::size_t axis);

/// The values at which that curve turns round, between its keys.
std::vector<double> turning_values(const Stream& stream, std::size_t key, std::size_t axis);

/// Whether every value along the segment from this key is sure to be finite.
bool is_computable(const Stream& stream, std::size_t key);

}  // namespace gfc::movie
