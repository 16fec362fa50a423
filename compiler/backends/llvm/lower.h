#pragma once

#include "ir/debug_info.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace llvm {
class TargetMachine;
}  // namespace llvm

namespace gfc::codegen {

/// Fills an empty LLVM module, whose target is set. It exports what the C header declares, and nothing else.
void lower(const ir::Module& flat, llvm::Module& module, const llvm::TargetMachine& machine, ir::DebugInfo debug_info);

}  // namespace gfc::codegen
