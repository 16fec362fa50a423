#pragma once

#include "ir/module.h"
#include "sba/model.h"

namespace gfc::sba {

/// The module of one monster, named for the source, that calls the macro-actions in the script's order.
ir::Module lower(const Script& script, const SourceFile& source);

}  // namespace gfc::sba
