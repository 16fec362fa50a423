#pragma once

#include "film/model.h"

namespace gfc::film {

/// The whole typed form.
std::string write_json(const Film& film);
/// What each binary holds. `names` is the film that was read back from the playlist.
std::string write_json(const runtime::film::Playlist& playlist, const Film& names);
std::string write_json(const runtime::film::Aux& aux);

}  // namespace gfc::film
