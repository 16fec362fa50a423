#pragma once

#include "base/parse_context.h"
#include "sbl/syntax.h"

namespace gfc::sbl {

syntax::File parse(const SourceFile& source, ParseContext& context);

}  // namespace gfc::sbl
