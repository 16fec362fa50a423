#pragma once

#include "languages/sbl/check/body.h"

namespace gfc::sbl {

/// Lowers a monster with a copy of all that it inherits. Its parent must have been lowered.
void lower_monster(Program& program, MemberScope& scope);

/// In an initialiser, gives a monster's variable its field and its first value, unless it has them.
void initialise_variable(Body& body, Symbol& variable);
/// In an initialiser, the first value that a variable's declaration gives.
Value first_value(Body& body, const Symbol& variable, std::optional<Type>& type);

}  // namespace gfc::sbl
