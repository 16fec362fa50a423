#pragma once

#include "languages/sbl/check/check.h"

namespace gfc::sbl {

/// Whether the text has this as a whole word.
bool mentions(std::string_view text, std::string_view word);

/// Drops from a file's diagnostics the warnings that a name is unused, or a state unreachable, where another file uses
/// it: an heir, or any file that has this one as a module.
///
/// A file beside or above it is checked to find out, but only if there is such a warning and the file mentions its
/// name. A file in a folder of `[sbl] paths` can be used from anywhere, so it keeps none of these warnings.
void drop_warnings_of_names_used_outside(std::vector<Diagnostic>& diagnostics, const Source& source,
                                         const Options& options, Context& context);

}  // namespace gfc::sbl
