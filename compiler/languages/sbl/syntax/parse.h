#pragma once

#include "core/parse_context.h"
#include "core/tokens.h"
#include "languages/sbl/syntax/syntax.h"

namespace gfc::sbl {

/// Reports every syntax error, and gives what could be read around them.
syntax::File parse(const SourceFile& source, ParseContext& context);

/// Gives nothing unless the text is one expression.
std::optional<syntax::Expression> parse_expression(Span text);

/// The first syntax error of a text that should be one statement, without any advice.
std::optional<Diagnostic> first_mistake_in(Span text);

Tokens lex(const SourceFile& file);

}  // namespace gfc::sbl
