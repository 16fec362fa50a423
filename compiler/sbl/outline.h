#pragma once

#include "base/index.h"
#include "base/tokens.h"
#include "sbl/syntax.h"

namespace gfc::sbl {

void outline(const syntax::File& file, TokenRun tokens, Index& index);

}  // namespace gfc::sbl
