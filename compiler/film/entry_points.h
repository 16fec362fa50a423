#pragma once

#include "base/diagnostics.h"
#include "film/tag_index.h"

namespace gfc::film {

/// Puts a film's tracks in the order of its backlinks, where `TRACK FROM` ties any of them to one. The tracks that are
/// not tied take the other ways in, in order, and the last of those takes all that remain.
void order_tracks(Film& film, ComponentId id, const TagIndex& index, Diagnostics& diagnostics);

}  // namespace gfc::film
