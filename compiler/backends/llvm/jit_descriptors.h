#pragma once

#include "backends/llvm/jit.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace gfc::codegen {

/// Has the code that was lowered from `flat` show the host the known descriptors in place of its own.
void use_known_descriptors(const ir::Module& flat, const KnownDescriptors& known, llvm::Module& module);

}  // namespace gfc::codegen
