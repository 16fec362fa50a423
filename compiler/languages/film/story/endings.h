#pragma once

#include "languages/film/model.h"

namespace gfc::film::story {

bool marks_its_endings(const Film& film);

/// The films that `ENDING` marks. Where it marks none, those from which only controllers lead to an end. Ascending.
std::vector<ComponentId> possible_endings(const Film& film);

}  // namespace gfc::film::story
