#pragma once

#include <span>

#include "base/language.h"

namespace gfc {

std::span<const Language* const> languages();
/// By extension, in any case; null for a file that is not ours.
const Language* language_of(const Path& path);
/// ".axi, .mlf, … or .sbl".
std::string listed_extensions();

}  // namespace gfc
