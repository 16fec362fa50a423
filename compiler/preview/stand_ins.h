#pragma once

#include "languages/sba/model.h"
#include "preview/page.h"

namespace gfc::preview {

/// Shows an actor's script, and perhaps a patient's, played by plain puppets with the default traits.
void record_stand_ins(const std::vector<sba::Script>& scripts, std::uint32_t seed, Page& page);

}  // namespace gfc::preview
