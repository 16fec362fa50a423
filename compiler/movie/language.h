#pragma once

#include <gfc/movie.h>

#include "base/language.h"

namespace gfc::movie {

const Language& language();

/// The movie in an analysis by this language, loaded as a game would from the bytes that `gfc build` writes.
runtime::movie::Movie built(const Analysis& analysis);

}  // namespace gfc::movie
