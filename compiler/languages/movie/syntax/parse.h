#pragma once

#include "core/parse_context.h"
#include "core/tokens.h"
#include "languages/movie/syntax/syntax.h"

namespace gfc::movie {

syntax::Movie parse(const SourceFile& file, ParseContext& context);

Tokens lex(const SourceFile& file);

}  // namespace gfc::movie
