#pragma once

#include "base/parse_context.h"
#include "sba/model.h"

namespace gfc::sba {

/// Parses a script and checks it by itself, with no look at the files that it names.
Script check_script(const SourceFile& source, ParseContext& context);

}  // namespace gfc::sba
