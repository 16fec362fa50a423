#pragma once

#include "core/index.h"
#include "core/parse_context.h"
#include "core/suggestions.h"
#include "core/tokens.h"
#include "languages/movie/syntax/syntax.h"

namespace gfc::movie {

/// Formatting, completion and the index of names for movies. The `Language` calls these for an editor.

std::vector<Edit> format_movie(const SourceFile& file, ParseContext& context);

void suggest(const Cursor& cursor, Suggestions& suggestions);

void index_movie(const syntax::Movie& movie, TokenRun tokens, double fps, Index& index);

}  // namespace gfc::movie
