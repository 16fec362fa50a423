#pragma once

#include "base/language.h"

namespace gfc::scene {

const Language& language();

}  // namespace gfc::scene
