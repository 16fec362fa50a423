#pragma once

#include "languages/film/check/media.h"

namespace gfc::film {

inline constexpr std::string_view translation_extension = ".po";

/// Reads each `NAME.LANGUAGE.po` beside the film's source, and reports the lines that it lacks or no longer needs.
std::vector<Translation> read_translations(const SourceFile& source, const Film& film, MediaFinder& media,
                                           Context& context);

}  // namespace gfc::film
