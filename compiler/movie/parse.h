#pragma once

#include "base/parse_context.h"
#include "base/tokens.h"
#include "movie/syntax.h"

namespace gfc::movie {

syntax::Movie parse(const SourceFile& file, ParseContext& context);

Tokens lex(const SourceFile& file);

}  // namespace gfc::movie
