#pragma once

#include "core/language.h"
#include "languages/movie/model.h"

namespace gfc::movie {

const Language& language();

/// The movie in an analysis by this language.
const Movie& movie_of(const Analysis& analysis);
/// The same, loaded as a game would from the bytes that `gfc build` writes.
runtime::movie::Movie built(const Analysis& analysis);

}  // namespace gfc::movie
