#pragma once

#include <gfc/timeline.h>

#include "core/language.h"
#include "engine/measures/coverage.h"
#include "languages/sba/model.h"

/// The coverage of .sba scripts. They have no branches or functions, so it is only of their lines.
namespace gfc::engine {

/// Enters the steps of the file, if it is a script.
void declare_script(const Analysis& analysis, const SourceFile& file, Coverage& coverage);

/// Counts the steps that began in the timeline, where the script played this role.
void cover_script(const sba::Script& script, runtime::sba::Role role, const runtime::sba::Timeline& timeline,
                  Coverage& coverage);

}  // namespace gfc::engine
