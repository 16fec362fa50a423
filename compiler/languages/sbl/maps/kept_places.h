#pragma once

#include "languages/sbl/typed/program.h"

/// A letter without a line in the legend stands for a monster by its initial, which a rename can change. These give the
/// edits that keep each monster in its places, and throw Failure where none can.
namespace gfc::sbl {

struct MonsterRename {
  /// The name in the monster's declaration.
  Span declaration;
  std::string new_name;
};

std::vector<Edit> keep_places_in_tests(const Program& program, const MonsterRename& rename);
std::vector<Edit> keep_places_in_map(const SourceFile& file, const Program& program, const MonsterRename& rename);

}  // namespace gfc::sbl
