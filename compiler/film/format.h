#pragma once

#include "base/parse_context.h"

namespace gfc::film {

std::vector<Edit> format_axi(const SourceFile& file, ParseContext& context);
std::vector<Edit> format_mlf(const SourceFile& file, ParseContext& context);

}  // namespace gfc::film
