#pragma once

#include "languages/film/story/search.h"

namespace gfc::film::story {

/// One that the graph can come to. If that takes a decider, it may be that no real viewer can.
struct Fault {
  FaultType type;
  /// The censor, or the records that a viewer goes round, in the order of the story.
  std::vector<RecordId> records;
  /// The states that show it.
  Region region;
};

struct Findings {
  std::vector<Fault> faults;
  std::vector<RecordId> unreachable;
  /// What the budget left open: the records that may or may not be reachable, and the faults that there may be.
  std::vector<RecordId> undecided;
  std::set<FaultType> unproven;
  /// Some deciders that could keep a viewer from every end, if the profile went the wrong way each time.
  std::vector<RecordId> deciders;
};

/// A state that can only come to a hole or a cycle is that one fault, and does not also have no way out.
Findings find_faults(Graph& graph);

}  // namespace gfc::film::story
