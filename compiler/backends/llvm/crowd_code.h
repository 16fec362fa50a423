#pragma once

#include <llvm/IR/Module.h>

#include "backends/llvm/vector_kernel.h"
#include "ir/optimise/crowd.h"

namespace llvm {
class TargetMachine;
}  // namespace llvm

namespace gfc::codegen {

using VectorUnits = std::vector<const VectorUnit*>;

/// Those that are worth a kernel: the widest that a known processor has, and else each that one of the target might.
VectorUnits vector_units_of(const llvm::TargetMachine& machine);

/// Defines a monster's CrowdCode (gfc/detail/crowd_code.h) with its functions, if the plan has a step.
void define_crowd_code(const ir::Module& flat, const ir::Monster& monster, const ir::CrowdPlan& plan,
                       const std::vector<llvm::Function*>& functions, const VectorUnits& units, llvm::Module& module);

}  // namespace gfc::codegen
