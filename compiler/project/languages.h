#pragma once

#include <span>

#include "base/language.h"

namespace gfc {

std::span<const Language* const> languages();
/// By extension, in any case; null for a file that is not ours.
const Language* language_of(const Path& path);
/// Null unless it has the extension of an output that can be read back.
const Language* language_that_built(const Path& output);
/// Of a source or such an output.
const Language* language_behind(const Path& path);
/// ".axi, .mlf, … or .sbl".
std::string listed_extensions();

}  // namespace gfc
