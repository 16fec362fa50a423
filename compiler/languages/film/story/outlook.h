#pragma once

#include <gfc/film_player.h>

namespace gfc::film::story {

/// Whether no choices can bring this viewer to an end. It searches for some hundredths of a second at most, and is
/// false if that proves nothing. The film must have no catalogue.
///
/// It also runs in the preview's WebAssembly, with `relevance.cpp`, `sightings.cpp` and `state_space.cpp`.
bool is_too_late(const runtime::film::Film& film, const runtime::film::Viewer& viewer);

}  // namespace gfc::film::story
