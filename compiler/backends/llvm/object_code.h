#pragma once

#include "backends/llvm/native.h"

namespace llvm {
class Triple;
}  // namespace llvm

namespace gfc::codegen {

/// Whether `object_from_pieces` can make objects for it.
bool can_join_objects(const llvm::Triple& triple);

/// Compiles each piece of the module to an object of its own, or takes that from the cache, and joins those.
std::string object_from_pieces(const ir::Module& flat, const llvm::Triple& triple, ir::DebugInfo debug_info,
                               const Resources& resources);

/// Compiles all the pieces as one module of LLVM's, on one thread.
std::string compile_whole(const ir::Module& flat, Form form, const llvm::Triple& triple, ir::DebugInfo debug_info,
                          Cache* cache);

}  // namespace gfc::codegen
