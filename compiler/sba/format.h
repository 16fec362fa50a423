#pragma once

#include "base/parse_context.h"

namespace gfc::sba {

std::vector<Edit> format_script(const SourceFile& file, ParseContext& context);
std::vector<Edit> format_metadata(const SourceFile& file, ParseContext& context);

}  // namespace gfc::sba
