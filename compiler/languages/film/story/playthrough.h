#pragma once

#include "languages/film/story/faults.h"
#include "languages/film/story/playing.h"

namespace gfc::film::story {

/// Neither is set where the budget ran out.
struct Evidence {
  /// The real player has shown the fault with it.
  std::optional<Playthrough> playthrough;
  /// Failing that, a switch or a burn that would have to go another way than any profile that was tried sends it.
  std::optional<RecordId> depends_on;
};

Evidence find_evidence(Graph& graph, const runtime::film::Film& film, const Fault& fault);

}  // namespace gfc::film::story
