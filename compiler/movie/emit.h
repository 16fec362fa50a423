#pragma once

#include "movie/model.h"

namespace gfc::movie {

/// The bytes of a .keys file.
std::string write_keys(const Movie& movie);

}  // namespace gfc::movie
