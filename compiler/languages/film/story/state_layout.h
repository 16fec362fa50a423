#pragma once

#include "languages/film/story/conclusions.h"
#include "support/bdd.h"

namespace gfc::film::story {

/// The bits of an unsigned number, from the least significant.
using Field = std::vector<Bit>;

/// The order of a film's records, and of the bits that they remember. Both only affect the speed of the analysis.
struct Layout {
  explicit Layout(const runtime::film::Playlist& playlist);

  /// The records that links lead to from the start, each before its successors except where they make a cycle.
  std::vector<RecordId> order;
  /// By record: its index in `order`.
  std::vector<std::size_t> places;
  /// By record: the player's word for it. Empty where that is never read. A count's bits descend.
  std::vector<Field> fields;
  /// From 0.
  Field rating{1, 0};
  Bit bit_count = 2;
};

}  // namespace gfc::film::story
