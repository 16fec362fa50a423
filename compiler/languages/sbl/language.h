#pragma once

#include "core/language.h"
#include "languages/sbl/check/check.h"

namespace gfc::sbl {

const Language& language();

/// The checked file in an analysis by this language.
const Checked& checked_of(const Analysis& analysis);

}  // namespace gfc::sbl
