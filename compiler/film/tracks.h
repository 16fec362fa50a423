#pragma once

#include "base/language.h"
#include "film/syntax.h"

namespace gfc::film {

/// Checks each record's tracks and frames, and finds their voice files.
void check_tracks(Records& records, Context& context);

/// A subtitle as the player gets it: typographic quotes, dashes, ellipses and spaces become ASCII.
std::string plain_subtitle(std::string_view subtitle);

}  // namespace gfc::film
