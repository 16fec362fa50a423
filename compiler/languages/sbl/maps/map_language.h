#pragma once

#include "core/language.h"

namespace gfc::sbl {

/// The arena's `.map` files. Each is a unit of its own, so that a mistake in one never stops its monsters' source from
/// being run or built.
const Language& map_language();

}  // namespace gfc::sbl
