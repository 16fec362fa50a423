#pragma once

#include "languages/sba/model.h"

namespace gfc::sba {

std::string write_json(const Script& script);
std::string write_json(const Character& character);

}  // namespace gfc::sba
