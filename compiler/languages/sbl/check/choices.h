#pragma once

#include "languages/sbl/check/statements.h"

/// The two statements that have arms.
namespace gfc::sbl {

void lower_match(Body& body, Statements& statements, const syntax::Statement& match);
void lower_choose(Body& body, Statements& statements, const syntax::Statement& choose);

}  // namespace gfc::sbl
