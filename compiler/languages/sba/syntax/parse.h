#pragma once

#include "core/parse_context.h"
#include "core/tokens.h"
#include "languages/sba/syntax/syntax.h"

namespace gfc::sba {

std::vector<Line> parse(const SourceFile& file, ParseContext& context);

std::vector<Entry> parse_metadata(const SourceFile& file, ParseContext& context);

/// An argument or a value, without its quotes if it has any.
std::string text_of(Span written);

Tokens lex(const SourceFile& file);
Tokens lex_metadata(const SourceFile& file);

}  // namespace gfc::sba
