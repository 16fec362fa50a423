#pragma once

#include "base/language.h"

namespace gfc::sba {

const Language& language();

}  // namespace gfc::sba
