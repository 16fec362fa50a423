#pragma once

#include "base/diagnostics.h"
#include "movie/model.h"
#include "movie/syntax.h"

namespace gfc::movie {

/// Sets the movie's rate and length, and warns of keys that no frame reaches. Gives the text that does most to decide
/// the number of frames; nothing where they cannot be known.
std::optional<Span> settle_frames(const syntax::Movie& written, Movie& movie, Diagnostics& diagnostics);

}  // namespace gfc::movie
