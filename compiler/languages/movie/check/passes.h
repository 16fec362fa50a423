#pragma once

#include "core/diagnostics.h"
#include "languages/movie/model.h"
#include "languages/movie/syntax/syntax.h"

namespace gfc::movie {

/// The checks that `check` runs on a movie once its streams have been read.

/// A field of view lies between 0 and this, in degrees.
inline constexpr double widest_fov = 180;
/// That of a camera without a CameraFov.
inline constexpr double default_fov = 45;

/// Fills in the movie's cameras from its watchers. Of two streams that drive the same thing, the later wins.
void find_cameras(Movie& movie, Diagnostics& diagnostics);

/// Sets the movie's rate and length, and warns of keys that no frame reaches. Gives the text that does most to decide
/// the number of frames; nothing where they cannot be known.
std::optional<Span> settle_frames(const syntax::Movie& written, Movie& movie, Diagnostics& diagnostics);

}  // namespace gfc::movie
