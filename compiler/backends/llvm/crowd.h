#pragma once

#include <llvm/IR/Function.h>

#include "ir/optimise/crowd.h"

namespace gfc::codegen {

/// Gives bodies to a monster's exported `tick` and `tick_all`. `functions` are the flat ones, the plan's included.
void define_ticks(const ir::Module& flat, const ir::Monster& monster, const ir::CrowdPlan& plan,
                  const std::vector<llvm::Function*>& functions, llvm::Function& tick, llvm::Function& tick_all);

}  // namespace gfc::codegen
