#pragma once

#include "base/language.h"

namespace gfc::movie {

const Language& language();

}  // namespace gfc::movie
