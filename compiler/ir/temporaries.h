#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// By local of a flat function: whether it is a scalar that needs no address, since one instruction gives it as its
/// result, and only that block reads it.
std::vector<bool> block_temporaries(const Module& flat, const Function& function);

}  // namespace gfc::ir
