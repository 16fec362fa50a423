#pragma once

#include "core/parse_context.h"
#include "core/tokens.h"
#include "languages/sbl/syntax/syntax.h"

namespace gfc::sbl {

syntax::File parse(const SourceFile& source, ParseContext& context);

Tokens lex(const SourceFile& file);

}  // namespace gfc::sbl
