#pragma once

#include "languages/sbl/check/program.h"

namespace gfc::sbl {

/// Adds every file's monsters to the module, with their parents and their states: a parent's first, in the parent's
/// order. Gives them with each after its parent. The files' enums must have been declared.
std::vector<MemberScope*> declare_monsters(Program& program);

}  // namespace gfc::sbl
