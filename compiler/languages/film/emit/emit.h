#pragma once

#include "languages/film/model.h"

namespace gfc::film {

/// Writes a checked film as a master list or a playlist, and in the forms of `gfc dump`.

/// A master list that reads back as the same film.
std::string write_mlf(const Film& film);

/// Where each component's record starts.
std::vector<std::size_t> playlist_offsets(const Film& film);
std::string write_playlist(const Film& film);

/// The whole typed form.
std::string write_json(const Film& film);
/// What each binary holds. `names` is the film that was read back from the playlist.
std::string write_json(const runtime::film::Playlist& playlist, const Film& names);
std::string write_json(const runtime::film::Aux& aux);

/// The story, for Graphviz.
std::string write_dot(const Film& film);

}  // namespace gfc::film
