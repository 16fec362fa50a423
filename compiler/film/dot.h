#pragma once

#include "film/model.h"

namespace gfc::film {

/// The story, for Graphviz.
std::string write_dot(const Film& film);

}  // namespace gfc::film
