#pragma once

#include "languages/film/story/state_layout.h"
#include "languages/film/story/state_space.h"

namespace gfc::film::story {

/// The cycles of controllers, and the places with no way out, among the nodes that have been explored. Whatever leads
/// to an unexplored node is taken to be sound. A viewer who can come to a hole or a cycle has that fault and no other.
std::vector<ProvenFault> find_traps(StateSpace& space, const Routes& routes, const Layout& layout);

}  // namespace gfc::film::story
