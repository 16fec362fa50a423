#pragma once

#include "base/index.h"
#include "base/tokens.h"
#include "movie/syntax.h"

namespace gfc::movie {

void index_movie(const syntax::Movie& movie, TokenRun tokens, double fps, Index& index);

}  // namespace gfc::movie
