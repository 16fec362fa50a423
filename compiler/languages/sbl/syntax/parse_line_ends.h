#pragma once

#include "syntax/antlr_streams.h"

namespace gfc::sbl {

/// Passes on the lexer's tokens so that every statement, and nothing else, is followed by a line end or a `;`.
antlr::TokenSupply settle_line_ends(antlr::TokenSupply lexer);

}  // namespace gfc::sbl
