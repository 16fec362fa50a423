#pragma once

#include <llvm/IR/IRBuilder.h>

#include "ir/instructions.h"

namespace gfc::codegen {

/// Writes any pure operation but `select` and `copy`, on scalars or on vectors of them. An only operand is given twice.
/// In a vector, an int's divisor may be zero, and that lane then gets any value.
llvm::Value* lower_operation(llvm::IRBuilder<>& out, ir::Op op, llvm::Value* a, llvm::Value* b);

}  // namespace gfc::codegen
