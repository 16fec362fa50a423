#pragma once

#include <memory>

#include <llvm/Support/CodeGen.h>

#include "ir/debug_info.h"

namespace llvm {
class LLVMContext;
class Module;
class TargetMachine;
}  // namespace llvm

namespace gfc::codegen {

void initialise_targets();
llvm::CodeGenOptLevel backend_level(const ir::Module& flat);

/// Lowers a flat module to LLVM, and unless it is cold, optimises it at O2 for `machine`.
std::unique_ptr<llvm::Module> optimised_module(const ir::Module& flat, llvm::LLVMContext& context,
                                               llvm::TargetMachine& machine,
                                               ir::DebugInfo debug_info = ir::DebugInfo::none);

}  // namespace gfc::codegen
