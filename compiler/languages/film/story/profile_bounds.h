#pragma once

#include "languages/film/story/state_layout.h"

namespace gfc::film::story {

/// By record and link. It is false only for a switch's link that no viewer's profile can be nearest to.
using PossibleLinks = std::vector<std::vector<bool>>;

/// This is interval analysis: it finds the least and the most that each score can be at each record, however many
/// states there are. It proves, for example, that an ending which needs kindness cannot be had where nothing scores it.
PossibleLinks find_possible_links(const runtime::film::Film& film, const Layout& layout);

}  // namespace gfc::film::story
