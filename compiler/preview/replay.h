#pragma once

#include "engine/scenario.h"
#include "preview/diagrams.h"
#include "preview/replay_room.h"

namespace gfc::preview {

/// A window of a run, for a page.
struct Replay {
  /// As pages/monsters/data.ts describes it, but without a name or a title. Null if the run needs a game.
  Json data;
  /// The externs that only a game could give, in backquotes.
  std::vector<std::string> missing_externs;
  /// The traps up to the window's end, or why a test has failed.
  std::vector<Diagnostic> errors;
  std::optional<engine::Session::Divergence> divergence;
};

/// The part of a run that a page should hold.
struct Window {
  /// One that lies outside the run is moved into it.
  std::uint32_t from = 0;
  /// The tick after the last that is wanted.
  std::uint32_t until = UINT32_MAX;
  ReplayRoom room = largest_room;
};

/// Runs the scenario on the interpreter, and keeps what happens in the window, until the run ends or the room is full.
Replay record_replay(const engine::Scenario& scenario, Window window, Diagrams& diagrams, Page& page);

/// Throws Failure if a page has no room for so many ticks of this cast.
void require_room_for(const engine::Cast& cast, const sbl::Compiled& compiled, std::uint32_t ticks);

}  // namespace gfc::preview
