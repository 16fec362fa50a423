#pragma once

#include "core/parse_context.h"

namespace gfc::sbl {

std::vector<Edit> format_module(const SourceFile& file, ParseContext& context);

}  // namespace gfc::sbl
