#pragma once

#include "base/diagnostics.h"
#include "movie/model.h"
#include "movie/syntax.h"

namespace gfc::movie {

Movie check(const syntax::Movie& written, Diagnostics& diagnostics);

}  // namespace gfc::movie
