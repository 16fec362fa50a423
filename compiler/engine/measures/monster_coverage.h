#pragma once

#include "core/language.h"
#include "engine/measures/coverage.h"
#include "engine/scenario.h"

/// The coverage of SBL. It leaves out the code inside `test` blocks.
namespace gfc::engine {

/// Enters the code of an SBL file, and of the modules that it uses.
void declare_monsters(const Analysis& analysis, const SourceFile& file, Coverage& coverage);

/// The same scenario, whose sessions add to the coverage. It must have one program, and they no probe of their own.
Scenario covered(Scenario scenario, Coverage& coverage);

}  // namespace gfc::engine
