#pragma once

#include "core/index.h"
#include "core/parse_context.h"
#include "core/suggestions.h"
#include "languages/scene/model.h"
#include "languages/scene/syntax/syntax.h"
#include "languages/scene/timeblocks.h"

namespace gfc::scene {

/// Formatting, completion and the index of names for scenes. The `Language` calls these for an editor.

std::vector<Edit> format_scene(const SourceFile& file, ParseContext& context);

void suggest(const Cursor& cursor, Suggestions& suggestions);

/// The inside of a string that a condition gives to a function.
struct NameInCondition {
  Span span;
  Thing thing;
};

/// The sections of a file and their conditions, also where they have mistakes. Adds to `names`, for `index_lines`.
void index_headers(const syntax::Scene& written, std::vector<NameInCondition>& names, Index& index);

/// The lines of a location's files, whose generic one is the first. A name has a symbol for each file that declares
/// it, since a use sees only the files of its own stages, and these are tied. Their group is what they are names of.
void index_lines(const std::vector<const Scene*>& scenes, const std::vector<NameInCondition>& names,
                 const Timeblocks& timeblocks, Index& index);

}  // namespace gfc::scene
