#pragma once

#include <functional>

#include "core/source.h"

/// Tells from its contents whether gfc wrote a file. This is for files that no output list names: those of `gfc
/// preview` and the film tools, and those that were built before the folder had a list.
namespace gfc {

inline constexpr std::string_view page_suffix = ".html";

/// Whether a file that no list names was built by gfc all the same. `is_listed` says whether a list names a file.
bool looks_built(const Path& file, const std::function<bool(const Path&)>& is_listed);

/// For an output that the user named. Throws Failure if writing it would replace a file that has contents, but not the
/// signature.
void require_replaceable(const Path& path, std::string_view suffix);

}  // namespace gfc
