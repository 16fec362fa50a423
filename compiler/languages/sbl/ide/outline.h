#pragma once

#include "core/index.h"
#include "core/tokens.h"
#include "languages/sbl/syntax/syntax.h"

namespace gfc::sbl {

void outline(const syntax::File& file, TokenRun tokens, Index& index);

}  // namespace gfc::sbl
