#pragma once

#include "languages/film/story/search.h"

namespace gfc::film::story {

struct Fault {
  enum class Type { censor_hole, controller_cycle, no_way_out };

  Type type;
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
  std::set<Fault::Type> unproven;
};

/// A state that can only come to a hole or a cycle is that one fault, and does not also have no way out.
Findings find_faults(Graph& graph);

}  // namespace gfc::film::story
