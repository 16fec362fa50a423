#pragma once

#include "languages/movie/model.h"

namespace gfc::movie {

/// The bytes of a .keys file.
std::string write_keys(const Movie& movie);

std::string write_json(const Movie& movie);
/// The same, with each key's polynomials in place of its line and parameters.
std::string write_json(const runtime::movie::Movie& built);

}  // namespace gfc::movie
