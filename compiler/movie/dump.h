#pragma once

#include "movie/model.h"

namespace gfc::movie {

std::string write_json(const Movie& movie);

}  // namespace gfc::movie
