#pragma once

#include "core/language.h"
#include "languages/sbl/compile.h"

namespace gfc::sbl {

const Language& language();

/// For an analysis by this language.
const Compiled& compiled_of(const Analysis& analysis);

}  // namespace gfc::sbl
