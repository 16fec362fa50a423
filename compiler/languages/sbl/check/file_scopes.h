#pragma once

#include "languages/sbl/check/scopes.h"

namespace gfc::sbl {

/// A scope for each source, which knows what it sees, and has no names yet. They point at each other and at
/// `declarers`, which this fills in.
std::vector<FileScope> file_scopes(std::span<const Source> sources, Declarers& declarers);

}  // namespace gfc::sbl
