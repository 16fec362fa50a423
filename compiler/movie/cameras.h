#pragma once

#include "base/diagnostics.h"
#include "movie/model.h"

namespace gfc::movie {

/// A field of view lies between 0 and this, in degrees.
inline constexpr double widest_fov = 180;
/// That of a camera without a CameraFov.
inline constexpr double default_fov = 45;

/// Fills in the movie's cameras from its watchers. Of two streams that drive the same thing, the later wins.
void find_cameras(Movie& movie, Diagnostics& diagnostics);

}  // namespace gfc::movie
