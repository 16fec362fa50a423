#pragma once

#include "core/index.h"
#include "core/parse_context.h"
#include "core/suggestions.h"
#include "languages/sbl/check/check.h"

/// Formatting, completion and the index of names for SBL. The `Language` calls these for an editor.
namespace gfc::sbl {

std::vector<Edit> format_module(const SourceFile& file, ParseContext& context);

void suggest(const Cursor& cursor, const Options& options, Suggestions& suggestions);

/// Fills in the names of a file and of the modules that it uses, and the file's own outline and hints.
void index_program(const Program& program, Index& index);
/// For a map: only the program's names, and the map's own uses of them.
void index_names(const Program& program, std::span<const Reference> in_map, Index& index);
/// The part of `index_program` that makes the outline.
void outline(const syntax::File& file, TokenRun tokens, Index& index);

}  // namespace gfc::sbl
