#pragma once

#include "base/parse_context.h"
#include "movie/syntax.h"

namespace gfc::movie {

syntax::Movie parse(const SourceFile& file, ParseContext& context);

}  // namespace gfc::movie
