#pragma once

#include <memory>

#include <llvm/Support/CodeGen.h>

#include "ir/debug_info.h"
#include "ir/pieces/piece.h"

namespace llvm {
class LLVMContext;
class Module;
class TargetMachine;
}  // namespace llvm

namespace gfc::codegen {

void initialise_targets();
llvm::CodeGenOptLevel backend_level(const ir::Module& flat);
llvm::CodeGenOptLevel backend_level(const ir::Piece& piece);

std::unique_ptr<llvm::Module> empty_module(llvm::LLVMContext& context, const llvm::TargetMachine& machine);
/// Readies a module that has been lowered for the code generator. Unless it is cold, that includes optimising it.
void finish_module(llvm::Module& module, llvm::TargetMachine& machine, bool is_cold);

/// Lowers all of a flat module into one of LLVM's, and finishes that.
std::unique_ptr<llvm::Module> optimised_module(const ir::Module& flat, llvm::LLVMContext& context,
                                               llvm::TargetMachine& machine);

}  // namespace gfc::codegen
