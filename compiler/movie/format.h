#pragma once

#include "base/parse_context.h"

namespace gfc::movie {

std::vector<Edit> format_movie(const SourceFile& file, ParseContext& context);

}  // namespace gfc::movie
