#pragma once

#include "core/suggestions.h"
#include "languages/sbl/typed/program.h"

namespace gfc::sbl {

/// A row of cells is one piece of punctuation.
Tokens lex_map(const SourceFile& file);

/// Completes the legend's names.
void suggest_in_map(const Cursor& cursor, const Program& program, Suggestions& suggestions);

}  // namespace gfc::sbl
