#pragma once

#include "base/source.h"

/// Tells from its contents whether gfc wrote a file. This is for files that no output list names: those of `gfc
/// preview` and the film tools, and those that were built before the folder had a list.
namespace gfc {

/// Whether the file at `path` holds what gfc writes under that suffix, such as `.h` or `.map.json`. An object file has
/// no signature.
bool has_signature(const Path& path, std::string_view suffix);
/// The same, for the suffix that its name has.
bool has_signature(const Path& path);

/// For an output that the user named. Throws Failure if writing it would replace a file that has contents, but not the
/// signature.
void require_replaceable(const Path& path, std::string_view suffix);

}  // namespace gfc
