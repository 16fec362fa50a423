#pragma once

#include "film/model.h"

namespace gfc::film {

/// A master list that reads back as the same film.
std::string write_mlf(const Film& film);

}  // namespace gfc::film
