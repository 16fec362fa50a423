#pragma once

#include "base/parse_context.h"
#include "base/tokens.h"
#include "scene/syntax.h"

namespace gfc::scene {

syntax::Scene parse(const SourceFile& file, ParseContext& context);
/// Empty where the text has a mistake, or nothing at all.
std::vector<syntax::Step> parse_condition(Span text, ParseContext& context);

Tokens lex(const SourceFile& file);
Tokens lex_condition(Span text);

}  // namespace gfc::scene
