#pragma once

#include "ir/module.h"

namespace gfc::codegen {

enum class Effort { full, not_inlined, none };

/// How hard LLVM is to work on each function of a flat module. Its time grows faster than a function's size, and it
/// would inline without end whatever has one caller, so left alone it can take minutes over a long source.
std::vector<Effort> choose_efforts(const ir::Module& flat);

/// Whether one is so long that only LLVM's simplest register allocator, which is for a whole module, takes linear time.
bool has_huge_function(const ir::Module& flat);

}  // namespace gfc::codegen
