#pragma once

#include "core/index.h"
#include "languages/sbl/typed/program.h"

namespace gfc::sbl {

/// Fills in the names of a file and of the modules that it uses, and the file's own outline and hints.
void index_program(const Program& program, Index& index);

}  // namespace gfc::sbl
