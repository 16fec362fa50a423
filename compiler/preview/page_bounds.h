#pragma once

#include "preview/page.h"

namespace gfc::preview {

/// Pages get passed around. This throws Failure if one would hold anything of a file that a link has brought in from
/// outside the projects of its subjects. `project` must have read nothing but what the page took.
void require_within_bounds(const Page& page, Project& project);
/// The same for the files `taken`, besides the sources that `project` has read.
void require_within_bounds(const std::vector<Path>& subjects, std::vector<Path> taken, Project& project);

}  // namespace gfc::preview
