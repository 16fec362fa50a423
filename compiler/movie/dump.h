#pragma once

#include "movie/model.h"

namespace gfc::movie {

std::string write_json(const Movie& movie);
/// The same, with each key's polynomials in place of its line and parameters.
std::string write_json(const runtime::movie::Movie& built);

}  // namespace gfc::movie
