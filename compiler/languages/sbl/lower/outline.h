#pragma once

#include "languages/sbl/typed/program.h"

namespace gfc::sbl {

/// For the body of a state, an action or a test, in a program that has no errors.
ir::Outline outline_of(const Body& body, const ir::Types& types);

}  // namespace gfc::sbl
