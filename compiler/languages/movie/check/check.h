#pragma once

#include "core/diagnostics.h"
#include "languages/movie/model.h"
#include "languages/movie/syntax/syntax.h"

namespace gfc::movie {

Movie check(const syntax::Movie& written, Diagnostics& diagnostics);

}  // namespace gfc::movie
