#pragma once

#include "base/language.h"

namespace gfc::sbl {

const Language& language();

}  // namespace gfc::sbl
