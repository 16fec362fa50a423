#pragma once

#include "base/diagnostics.h"
#include "scene/model.h"
#include "scene/syntax.h"
#include "scene/timeblocks.h"

namespace gfc::scene {

Scene check(const SourceFile& source, const std::vector<syntax::Section>& written, const Timeblocks& timeblocks,
            Diagnostics& diagnostics);

}  // namespace gfc::scene
