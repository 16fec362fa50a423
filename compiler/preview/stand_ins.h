#pragma once

#include "preview/page.h"
#include "sba/model.h"

namespace gfc::preview {

/// Shows an actor's script, and perhaps a patient's, played by plain puppets with the default traits.
void record_stand_ins(const std::vector<sba::Script>& scripts, std::uint32_t seed, Page& page);

}  // namespace gfc::preview
