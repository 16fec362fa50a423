#pragma once

#include "core/parse_context.h"
#include "core/tokens.h"
#include "languages/scene/syntax/syntax.h"

namespace gfc::scene {

syntax::Scene parse(const SourceFile& file, ParseContext& context);
/// Empty where the text has a mistake, or nothing at all.
std::vector<syntax::Step> parse_condition(Span text, ParseContext& context);

Tokens lex(const SourceFile& file);
Tokens lex_condition(Span text);
/// As `lex`, but with tokens of their own for what is in braces.
Tokens lex_into_braces(const SourceFile& file);

}  // namespace gfc::scene
