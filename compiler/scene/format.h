#pragma once

#include "base/parse_context.h"

namespace gfc::scene {

std::vector<Edit> format_scene(const SourceFile& file, ParseContext& context);

}  // namespace gfc::scene
