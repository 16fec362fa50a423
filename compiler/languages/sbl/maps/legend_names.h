#pragma once

#include "languages/sbl/typed/program.h"
#include "languages/sbl/verify/map_checks.h"

namespace gfc::sbl {

/// A map can name any monster of the program, in whichever module. Null for none.
const Monster* monster_in_legend(const Program& program, std::string_view name);

/// The names in a map's legend that the program declares: monsters, parameters, structs, fields, enums and members.
void add_legend_references(const Program& program, const runtime::sbl::ArenaMap& map, const MapLocator& locate,
                           std::vector<Reference>& references);

}  // namespace gfc::sbl
