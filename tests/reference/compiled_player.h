#pragma once

#include "ir/abi/executable.h"
#include "reference/stage.h"

namespace gfc::test::reference {

/// The externs of the discrete dialect, which pass each call on to the Stage that is their host.
ir::Externs externs_for_stage();
/// Makes the monsters of a flat module, which was loaded with those externs. Both must outlive the result.
Stage::Maker compiled_players(const ir::Module& flat, ir::Executable& code);

}  // namespace gfc::test::reference
