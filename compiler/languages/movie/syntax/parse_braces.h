#pragma once

#include "core/diagnostics.h"
#include "syntax/antlr_streams.h"

namespace gfc::movie {

/// Passes on the lexer's tokens. In a file that lacks closing braces, it reports each, and supplies it before the next
/// line that looks like a new item. No word is reserved, so the parser would take all later items for keys.
antlr::TokenSupply close_blocks(const SourceFile& source, antlr::TokenSupply lexer, Diagnostics& diagnostics);

}  // namespace gfc::movie
