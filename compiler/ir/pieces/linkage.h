#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// How a function of one piece is known to the others. An imported one has its body, so that passes can see what it
/// does, but its machine code is another piece's.
enum class Linkage : std::uint8_t { own, exported, imported };

/// By function of a piece: whether its entry points or its exports can come to call it, other than through an import.
std::vector<bool> used_functions(const Module& flat, const std::vector<Linkage>& linkage);

/// `initialise`, `tick`, `stop` and the receivers of a flat module's monster.
std::vector<FunctionId> entry_points_of(const Monster& monster);

}  // namespace gfc::ir
