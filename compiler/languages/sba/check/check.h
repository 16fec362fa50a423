#pragma once

#include "core/parse_context.h"
#include "languages/sba/check/dictionary.h"
#include "languages/sba/model.h"

namespace gfc::sba {

/// Parses a script and checks it by itself, with no look at the files that it names.
Script check_script(const SourceFile& source, ParseContext& context);

/// Reports each actor and patient of one action whose `IdleSync`s differ in number.
void check_meetings(const Dictionary& dictionary, Diagnostics& diagnostics);

}  // namespace gfc::sba
