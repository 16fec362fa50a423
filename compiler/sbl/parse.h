#pragma once

#include "base/parse_context.h"
#include "base/tokens.h"
#include "sbl/syntax.h"

namespace gfc::sbl {

syntax::File parse(const SourceFile& source, ParseContext& context);

Tokens lex(const SourceFile& file);

}  // namespace gfc::sbl
