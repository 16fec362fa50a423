#pragma once

#include "film/model.h"

namespace gfc::film {

/// Where each component's record starts.
std::vector<std::size_t> playlist_offsets(const Film& film);
std::string write_playlist(const Film& film);

}  // namespace gfc::film
