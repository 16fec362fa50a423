#pragma once

#include "base/index.h"
#include "scene/model.h"
#include "scene/syntax.h"
#include "scene/timeblocks.h"

namespace gfc::scene {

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
