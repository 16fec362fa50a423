#pragma once

#include "sba/model.h"
#include "sba/parse.h"

namespace gfc::sba {

Script check(const std::vector<Line>& lines, Diagnostics& diagnostics);

}  // namespace gfc::sba
